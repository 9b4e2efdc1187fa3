#!/bin/sh
# Makes sure that the window can be built and opened. On Debian and Ubuntu it
# installs what is missing, and any packages named as arguments; elsewhere it
# says what to install.
set -eu

if command -v apt-get >/dev/null && command -v dpkg-query >/dev/null; then
	missing=
	for package in gcc libc6-dev pkg-config libgl-dev libgl1-mesa-dri xorg-dev libgtk-3-dev ca-certificates "$@"; do
		dpkg-query -W -f '${Status}\n' "$package" 2>/dev/null | grep -q 'ok installed' || missing="$missing $package"
	done
	[ -n "$missing" ] || exit 0

	sudo=
	if [ "$(id -u)" != 0 ]; then
		if ! command -v sudo >/dev/null; then
			echo "Please run this as root, then try again: apt-get install$missing" >&2
			exit 1
		fi
		sudo=sudo
	fi
	echo "Installing missing system packages:$missing" >&2
	# One unreachable source fails the update, though the rest will do.
	$sudo apt-get -qq update || true
	exec $sudo env DEBIAN_FRONTEND=noninteractive apt-get -qq -o DPkg::Lock::Timeout=300 install -y --no-install-recommends $missing >/dev/null
fi

case $(uname -s) in
Darwin)
	xcode-select -p >/dev/null 2>&1 && exit 0
	echo "Unmask needs Apple's command line tools: xcode-select --install" >&2
	;;
MINGW* | MSYS* | CYGWIN*)
	command -v gcc >/dev/null && exit 0
	echo "Unmask needs a C compiler. In MSYS2: pacman -S mingw-w64-ucrt-x86_64-gcc" >&2
	;;
*)
	command -v cc >/dev/null && pkg-config --exists gtk+-3.0 gl xcursor xi xinerama xrandr xxf86vm 2>/dev/null && exit 0
	cat >&2 <<-END
		Unmask needs a C compiler and the headers of GTK 3, OpenGL and X11.
		  Fedora: dnf install gcc gtk3-devel mesa-libGL-devel libXcursor-devel libXi-devel libXinerama-devel libXrandr-devel libXxf86vm-devel
		  Arch:   pacman -S base-devel gtk3 libglvnd libxcursor libxi libxinerama libxrandr libxxf86vm
		The commands alone need none of these: make headless
	END
	;;
esac
exit 1
