#!/bin/sh
# Usage: embed-scenes.sh SOURCE_DIRECTORY SCENE...
# Prints the C that builtin.h declares. Each scene's first line is "# summary".
set -eu
cd "$1"
shift

echo '/* Made from scenes/ by embed-scenes.sh. */'
echo '#include "scene/builtin.h"'

number=0
for scene in "$@"; do
    number=$((number + 1))
    echo "static const unsigned char scene_${number}[] = {"
    od -A n -v -t u1 "$scene" | sed 's/[0-9][0-9]*/&,/g'
    echo '};'
done

echo 'const struct builtin_scene builtin_scenes[] = {'
number=0
for scene in "$@"; do
    number=$((number + 1))
    summary=$(sed -n '1{s/[\\"?]/\\&/g;s/^# //p;}' "$scene")
    if [ -z "$summary" ]; then
        echo "$scene: the first line must be '# summary'" >&2
        exit 1
    fi
    printf '    {"%s", "%s", scene_%d, sizeof scene_%d},\n' "${scene##*/}" "$summary" $number $number
done
echo '};'
echo "const size_t builtin_scene_count = $#;"
