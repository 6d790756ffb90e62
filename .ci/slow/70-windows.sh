#!/usr/bin/env bash
# Builds the Windows programs, and runs the protocol tests, the bench and short matches against them under Wine.
. .ci/common.sh

if [[ ${1-} != --in-wine ]]; then
    dpkg --add-architecture i386
    need_debian gcc-mingw-w64-x86-64-win32 gcc-mingw-w64-i686-win32 wine wine64 wine32:i386
    # The standard library is built from source, since the ready-made Windows targets need a DLL that Wine 8 lacks.
    need_rust_source
    scripts/package-gomocup
    python3 tests/scripts/test_package_gomocup.py
    exec scripts/with-wine bash "$0" --in-wine
fi

make_scratch
python3 -m zipfile -e dist/Fivefold.zip "$scratch/my brains"
cp dist/fivefold.exe "$scratch"
cp dist/pbrain-fivefold.exe "$scratch/my brains"
for brain in pbrain-fivefold64.exe pbrain-fivefold.exe; do
    FIVEFOLD_RUNNER=wine FIVEFOLD_BRAIN="$scratch/my brains/$brain" cargo test --locked --test brain
done
check_bench wine dist/fivefold.exe bench
check_bench wine dist/fivefold32.exe bench
(
    cd "$scratch"
    wine fivefold.exe match --engine 'my brains\pbrain-fivefold64.exe' --engine 'my brains\pbrain-fivefold.exe' \
        --games 4 --rule renju --turn-ms 50 --tolerance-ms 5000 --json
) | python3 tests/scripts/no_forfeit.py 4
