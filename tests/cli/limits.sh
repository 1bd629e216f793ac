#!/usr/bin/env bash
# Limits, signals, failed writes and wrong answers.
# shellcheck source=testing.sh
source "$(dirname "$0")/testing.sh"

endless=(rewrite endless.txt --levels --max-steps none)
exits 3 breadth "${endless[@]}" --max-memory 8M
holds test "$(head -n 2 .out | xargs)" = '0 1 1 2'
said 'were completed'
exits 3 breadth "${endless[@]}" --timeout 0.2 --json
held 'status steps complete' 'stopped null false'
holds grep -qF '"levels":[1,2,' .out
exits 3 breadth rewrite endless.txt rules.txt --explore --max-steps none --max-length 99 --timeout 1
holds test "$(cut -f 2 .out | head -n 1)" = stopped
holds grep -q 'rules.txt.*states' .out

# There are 12! paths, so the list is cut short, and the status has to say so.
exits 3 breadth rewrite --all-paths --max-steps 12 --timeout 1 --json -o >(tail -c 300 >end) \
    <<<'aaaaaaaaaaaa bbbbbbbbbbbb a b'
eventually grep -qF ']],"status":"stopped"' end

# Each grid fits in the limit, but not in a share of it.
explore=(maze --gen open:1500x1500 --explore)
breadth "${explore[@]}" --seed 1-4 >roomy
limit=256
until breadth "${explore[@]}" -t 2 --max-memory "${limit}K" &>/dev/null || ((limit > 99999)); do
    limit=$((limit * 5 / 4))
done
exits 0 breadth "${explore[@]}" --seed 1-4 -t 2 --max-memory "$((limit * 5 / 4))K"
holds cmp .out roomy

# interrupt SIGNAL ARGUMENT...: job control keeps a background job from ignoring Ctrl-C.
interrupt() {
    set -m
    "$BREADTH" "${@:2}" <&0 &
    set +m
    eventually catches_sigterm $!
    sleep 0.3
    kill -s "$1" $!
    wait $!
}
catches_sigterm() {
    [[ /proc/$1/exe -ef $BREADTH ]] && ((0x$(sed -n 's/^SigCgt:\s*//p' "/proc/$1/status") & 1 << 14))
}
for signal in INT TERM; do
    exits 130 interrupt "$signal" "${endless[@]}" --json
    held status stopped
done

# Levels come while the search runs, and no second run can write to their file.
"$BREADTH" "${endless[@]}" --max-length 999 -t 1 -o levels 2>/dev/null &
eventually has_lines 3 levels
refuses 'levels: another run' maze maze.txt -o levels
holds kill $!
wait $!
holds has_lines 3 levels

mkfifo silent
exits 130 interrupt INT maze <>silent
printed ''
exits 130 interrupt INT maze --files-from - < <(yes '')
exits 130 interrupt INT maze --gen open:1x999999 --path -o silent 3<>silent
mkfifo silent.gz unread
exits 130 interrupt INT maze --gen open:1x999999 --path -o silent.gz 3<>silent.gz
exits 130 interrupt INT maze maze.txt -o silent.gz
exits 130 interrupt INT maze maze.txt -o unread
exits 130 interrupt INT scale maze maze.txt -t 1 --plot unread
exits 130 interrupt TERM maze --gen open:9x9 --seed 1-999999999999 -o endless.out
holds test "$(cut -f 2 endless.out | grep -cvE '^(17|stopped)$')" = 0

cp maze.txt before
ln maze.txt hard
ln -s maze.txt soft
echo maze.txt >list
for option in -o --distances --image; do
    for name in maze.txt ./maze.txt hard soft; do refuses replace maze maze.txt "$option" "$name"; done
done
refuses replace maze -o hard <maze.txt
refuses replace maze --files-from list -o list
refuses replace maze --files-from list -o soft
refuses replace maze split.txt --queries maze.txt -o soft
refuses replace scale maze maze.txt --plot soft
refuses 'two outputs' maze maze.txt --distances new --image ./new
holds cmp maze.txt before

to_full_disk() { breadth "$@" >/dev/full; }
exits 1 to_full_disk maze maze.txt
said 'standard output'
exits 1 to_full_disk maze --gen open:9x9 --seed 1-999999999999
exits 1 to_full_disk --help
exits 1 to_full_disk gen open:9x9
exits 1 breadth maze maze.txt -o nowhere/answers
exits 1 breadth "${endless[@]}" --distances nowhere/distances
with_small_files() { (ulimit -f 2048 && breadth "$@"); }
mkdir out
echo earlier >out/kept
echo '0,0' >starts.txt
exits 1 with_small_files maze --gen open:999x999 --distances out/kept
exits 1 with_small_files maze --gen open:999x999 --distances out/kept --queries starts.txt
holds test "$(cat out/*)" = earlier
holds test "$(ls -A out)" = kept

BREADTH_STRESS=1 exits 0 "$LIAR" maze --gen open:9x9 --verify -t 1
BREADTH_STRESS=1 exits 1 "$LIAR" maze --gen open:9x9 --verify -t 2
printed ''

# LLVM's OpenMP then grants fewer threads than were asked for, and says so only when they start.
for question in --explore --path; do
    grid=(maze --gen rooms:1500x1500 "$question")
    right=$(breadth "${grid[@]}" -t 1)
    KMP_DEVICE_THREAD_LIMIT=2 BREADTH_STRESS=1 prints "$right" "${grid[@]}" -t 4
done
