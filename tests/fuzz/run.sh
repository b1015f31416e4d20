#!/bin/sh
# Builds and runs the fuzzers for `make fuzz`, passing its arguments on to libFuzzer. The corpora
# and any findings stay in tests/fuzz/work, in the build directory.
set -eu
: "${srcdir:?}" "${compiler:?}" "${sources:?}" "${targets:?}"

work=tests/fuzz/work

compile() {
    $compiler -std=c11 -O2 -g -ffp-contract=off -fsanitize=address,undefined \
        -fno-sanitize-recover=all -DFUZZING_BUILD_MODE_UNSAFE_FOR_PRODUCTION \
        -include config.h -I. -I"$srcdir" -I"$srcdir/src" "$@"
}

rm -rf "$work/objects"
mkdir -p "$work/objects"
for source in $sources; do
    case $source in *.c) ;; *) continue ;; esac
    object=$work/objects/$(echo "${source%.c}" | tr / -).o
    [ -f "$source" ] || source=$srcdir/$source
    compile -fsanitize=fuzzer-no-link -c "$source" -o "$object"
done
ar rcs "$work/objects/all.a" "$work"/objects/*.o

# fuzz TARGET [FLAG]...
fuzz() {
    name=$1
    shift
    program=$work/fuzz_$name
    compile -fsanitize=fuzzer "$srcdir/tests/fuzz/fuzz_$name.c" "$work/objects/all.a" -lm \
        -o "$program"
    mkdir -p "$work/$name"
    [ "$name" != scene ] || cp -f "$srcdir"/scenes/* "$work/$name"
    # A world takes a dozen bytes before its first command, so short inputs teach little.
    [ "$name" != world ] || set -- "$@" -len_control=0 -max_len=200
    [ ! -f "$srcdir/tests/fuzz/$name.dict" ] || set -- "$@" -dict="$srcdir/tests/fuzz/$name.dict"
    if "$program" -timeout=60 -artifact_prefix="$program-" "$@" "$work/$name" 2>"$program.log"; then
        echo "$name: $(tail -n 1 "$program.log")"
    else
        tail -n 60 "$program.log" >&2
        exit 1
    fi
}

for target in $targets; do
    fuzz "$target" "$@"
done
