#!/usr/bin/env bash
# -o and --resume.
# shellcheck source=testing.sh
source "$(dirname "$0")/testing.sh"

sweep=(maze --gen kruskal:31x31 --json)
prints '' "${sweep[@]}" --seed 1-20 -o whole

# resumes KEPT: resuming the file "part" completes it, and leaves so many lines untouched.
resumes() {
    sed -i 's/"threads":1/"threads":777/' part
    prints '' "${sweep[@]}" --seed 1-20 -o part --resume
    holds cmp <(without_costs whole) <(without_costs part)
    holds test "$(grep -c '"threads":777' part)" = "$1"
}
cp whole part && resumes 20
: >part && resumes 0
head -c 5 whole >part && resumes 0
{ head -n 7 whole && sed -n 8p whole | head -c 40; } >part && resumes 7
head -n 7 whole | head -c -1 >part && resumes 6
sed '1d;5,8d;20d' whole >part && resumes 14
sed '3s/"found"/"error"/;20s/"found"/"stopped"/' whole >part && resumes 18
rm part
prints '' "${sweep[@]}" --seed 5-9 -o part --resume && resumes 5

# will_not_resume CAUSE ARGUMENT...
will_not_resume() {
    cp part before
    refuses "$1" "${@:2}" -o part --resume
    holds cmp part before
}
will_not_resume 'other options' "${sweep[@]}" --seed 1-20 --diagonal
will_not_resume 'other inputs' "${sweep[@]}" --seed 2-20
will_not_resume part:11 "${sweep[@]}" --seed 1-10
cp words.txt part && will_not_resume 'not an answer' "${sweep[@]}"
printf 'my notes' >part && will_not_resume 'not an answer' "${sweep[@]}"

# Stored files depend on this value.
holds test "$(head -n 1 whole | "$FIELDS" job)" = 8d33d1a7f3188692

odd=$'"status":"error"\n\xFF'
cp maze.txt "$odd"
files=(maze "$odd" later.txt maze.txt maze.txt --json -o files)
exits 2 breadth "${files[@]}"
cp split.txt later.txt
rm "$odd"
prints '' "${files[@]}" --resume
holds test "$("$FIELDS" steps <files | xargs)" = '14 null 14 14'
holds test ! -s .err

# An input that has changed is solved again, whatever its date, and so is a map whose picture has.
cp files before
touch -d tomorrow later.txt
prints '' "${files[@]}" --resume
holds cmp files before
printf '1 3\n111\n' >later.txt
touch -d yesterday later.txt
prints '' "${files[@]}" --resume
holds test "$("$FIELDS" steps <files | xargs)" = '14 2 14 14'
printf 'image: room.pgm\nfree_thresh: 0.2\n' >map.yaml
robot=(maze map.yaml --from '0,0' --to '0,2' --json -o robot --resume)
for middle in 255 0; do
    echo "P2 3 1 255 255 $middle 255" >room.pgm
    prints '' "${robot[@]}"
done
holds test "$("$FIELDS" status <robot)" = unreachable

printf '0,0 %s\n' 3,5 1,0 2,0 >cells.txt
queries=(maze maze.txt maze.txt --queries cells.txt --json)
prints '' "${queries[@]}" -o asked
sed '2d;6d' asked >part
prints '' "${queries[@]}" -o part --resume
holds cmp <(without_costs asked) <(without_costs part)
echo '0,0 0,0' >>cells.txt
will_not_resume 'other options or queries' "${queries[@]}"

# fills_gaps LINES ARGUMENT...: resumes with those lines deleted.
fills_gaps() {
    exits 0 breadth "${@:2}" --json -o whole
    sed "$1" whole >part
    prints '' "${@:2}" --json -o part --resume
    holds cmp <(without_costs whole) <(without_costs part)
}
fills_gaps '2d;4,6d;9d' maze --gen noise:9x9 --gen kruskal:9x9 --seed 7-9 --seed 2 --seed 8
will_not_resume 'other options' maze --gen noise:9x9 --gen kruskal:9x9 --seed 1-9 --json --moves
fills_gaps 1d puzzle --gen pancake:3 --gen pancake:4 --explore
printf '1 2\n11\n1 3\n101\n1 1\n1\n' >'cases#1'
fills_gaps '2d;4d' maze 'cases#1' 'cases#1' --cases

# Killed again and again, a sweep still ends with the same answers.
sweep=(maze --gen kruskal:101x101 --json)
rm part
lines=0
for signal in KILL TERM KILL KILL; do
    "$BREADTH" "${sweep[@]}" --seed 1-100000 -o part --resume 2>/dev/null &
    eventually has_lines $((lines + 10)) part
    kill -s "$signal" $!
    wait $! 2>/dev/null
    sed -i 3d part # a gap must not keep later answers from the file
    lines=$(wc -l <part)
done
prints '' "${sweep[@]}" --seed "1-$((lines + 10))" -o part --resume
prints '' "${sweep[@]}" --seed "1-$((lines + 10))" -o whole
holds cmp <(without_costs whole) <(without_costs part)
