#!/bin/sh
# Builds the release files into dist/: the Linux desktop package for this
# machine's architecture, and a headless program for each system.
set -eu
cd "$(dirname "$0")/.."

version=$(sed -n 's/^Version = "\(.*\)"/\1/p' FyneApp.toml)
targets=${TARGETS-linux/amd64 linux/arm64 darwin/amd64 darwin/arm64 windows/amd64 windows/arm64}
dist=$PWD/dist
stage=$(mktemp -d)
trap 'rm -rf "$stage"' EXIT
rm -rf "$dist"
mkdir -p "$dist"

# notices FOLDER [BUILD FLAGS] gathers the licences of all that a build links.
notices() {
	folder=$1
	shift
	mkdir -p "$folder"
	cp LICENSE CREDITS.md "$folder"
	{
		echo "Go $(go env GOROOT)"
		go list "$@" -deps -f '{{with .Module}}{{if not .Main}}{{.Path}} {{.Dir}}{{end}}{{end}}' . | sort -u
	} | while read -r module source; do
		find "$source" -maxdepth 3 -type f \( -iname 'licen[cs]e*' -o -iname 'copying*' -o -iname 'notice*' \) ! -name '*.go' | sort | while read -r file; do
			printf '\n==== %s: %s\n\n' "$module" "${file#"$source"/}"
			cat "$file"
		done
	done >"$folder/THIRD-PARTY.txt"
}

for target in $targets; do
	name=unmask-$version-headless-${target%/*}-${target#*/}
	echo "$name" >&2
	(
		export CGO_ENABLED=0 GOOS="${target%/*}" GOARCH="${target#*/}"
		notices "$stage/$name" -tags headless
		go build -tags headless -trimpath -ldflags='-s -w' -o "$stage/$name/" .
	)
	tar -C "$stage" -czf "$dist/$name.tar.gz" "$name"
done

if [ "$(go env GOOS)" = linux ]; then
	name=unmask-$version-linux-$(go env GOARCH)
	echo "$name" >&2
	GOBIN=$PWD/.tools/bin go install fyne.io/tools/cmd/fyne@v1.7.4
	# fyne package rewrites FyneApp.toml, so it works on a copy.
	mkdir -p "$stage/source/assets" "$stage/$name"
	cp FyneApp.toml go.mod main.go "$stage/source"
	cp assets/icon.png "$stage/source/assets"
	go build -trimpath -ldflags='-s -w' -o "$stage/source/unmask" .
	(tools=$PWD/.tools/bin && cd "$stage/source" && "$tools/fyne" package --os linux --executable unmask)
	tar -C "$stage/$name" --strip-components=1 -xf "$stage"/source/*.tar.xz
	notices "$stage/$name"
	tar -C "$stage" -cJf "$dist/$name.tar.xz" "$name"
fi

cd "$dist"
if command -v sha256sum >/dev/null; then sha256sum -- *; else shasum -a 256 -- *; fi >"$stage/sums"
mv "$stage/sums" SHA256SUMS
ls -l
