#!/bin/sh
# Runs the Windows zip that is its argument under Wine, on the current display.
set -eu
sources=$(cd "$(dirname "$0")/wine" && pwd)
work=$(mktemp -d)
export WINEPREFIX="$work/wine" WINEDEBUG=-all WINEDLLOVERRIDES='mscoree,mshtml,winemenubuilder.exe=' UNMASK_HOME='C:\home'
trap 'wineserver -k || true; rm -rf "$work"' EXIT
fail() { echo "FAILED: $*" >&2 && exit 1; }

unzip -qj "$1" -d "$work/unmask"
cd "$work/unmask"
wineboot -i >/dev/null 2>&1
prng=$WINEPREFIX/drive_c/windows/system32/bcryptprimitives.dll
[ -f "$prng" ] || x86_64-w64-mingw32-gcc -shared -o "$prng" "$sources/bcryptprimitives.c" -ladvapi32
x86_64-w64-mingw32-gcc -mwindows -o "$work/explorer.exe" "$sources/explorer.c"

echo "One program is a window's, the other a console's"
x86_64-w64-mingw32-objdump -p unmask.exe | grep -q 'Subsystem.*GUI' || fail "unmask.exe would open a console"
x86_64-w64-mingw32-objdump -p unmask.com | grep -q 'Subsystem.*CUI' || fail "a shell would not wait for unmask.com"

echo "Commands print, pipe and fail"
for program in unmask unmask.exe; do
	solved=$(wine cmd /c "$program generate -n 2 --seed 1 --device cpu | $program solve - --json" </dev/null 2>"$work/log" | grep -c '"solved"') || true
	[ "$solved" = 2 ] || fail "$program solved $solved of 2 levels: $(cat "$work/log")"
done
if wine unmask.com nonsense </dev/null 2>"$work/log"; then fail "an unknown command succeeded"; fi
grep -q 'unknown command' "$work/log" || fail "an unknown command printed: $(cat "$work/log")"

echo "OpenCL, whatever it does here, leaves a device"
timeout 300 wine unmask.com devices </dev/null 2>&1 | cat >"$work/log"
grep -q '^\* \(cpu\|opencl\)' "$work/log" || fail "devices printed: $(cat "$work/log")"

echo "A double click opens the window, which generates and quits"
WINEDLLOVERRIDES="$WINEDLLOVERRIDES;explorer.exe=n,b" timeout 300 wine "$work/explorer.exe" unmask.exe &
window=$!
key=ctrl+Return
while kill -0 $window 2>/dev/null; do
	sleep 1
	# Generate writes its settings, which shows that the key arrived.
	if grep -qs temperature "$WINEPREFIX/drive_c/home/settings.json"; then key=ctrl+q; fi
	xdotool search --onlyvisible --name Unmask windowfocus key --window 0 $key 2>/dev/null || true
done
wait $window || fail "the window ended with status $?"
[ $key = ctrl+q ] || fail "the window ended before it had generated"
echo "All passed"
