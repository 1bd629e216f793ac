#!/usr/bin/env bash
# One search of a rule set, across ranks.
# shellcheck source=ranks.sh
source "$(dirname "$0")/ranks.sh"

chance=7
below() { chance=$(((chance * 1103515245 + 12345) % 2147483648)) number=$((chance / 65536 % $1)); }

# Sets `word` to so many letters.
make_word() {
    local letters=abc
    for ((word_length = 0; word_length < $1; word_length++)); do
        below 3
        word=${word:0:word_length}${letters:number:1}
    done
}

# make_rules PADDING: the goal is a few steps from the start.
make_rules() {
    local word='' lefts=(a b c ab ca) rights=() start goal i
    for i in "${!lefts[@]}"; do below 3 && make_word $((number + 1)) && rights+=("$word"); done
    make_word 7
    start=$word$1 goal=$word$1
    for _ in {1..7}; do below 5 && goal=${goal/${lefts[number]}/${rights[number]}}; done
    echo "$start $goal"
    for i in "${!lefts[@]}"; do echo "${lefts[i]} ${rights[i]}"; done
}

for ranks in 1 2 3 4; do
    for padding in '' "$(printf 'xyz%.0s' {1..25})"; do
        make_rules "$padding" >random.txt
        agrees "$ranks" rewrite random.txt --levels --max-steps 7 --json
        BREADTH_STRESS=1 agrees "$ranks" rewrite random.txt --path --json -t 2
        held status found
    done
done

echo 'aaaaaaaaaabbbbbbbbbb c ab ba' >shuffle.txt
exits 0 on 3 rewrite --explore --max-steps none <shuffle.txt
printed '184756 states, depth 100'
holds test "$(grep -cE 'jobs, [1-9][0-9]* bytes' .err)" = 3
agrees 2 rewrite rules.txt --both-ways --from xyz --to abcd --path --verify
agrees 3 puzzle --gen pancake:7 --levels
agrees 2 puzzle --gen sliding:3x3 --from 4,1,3,7,2,6,0,5,8 --moves
echo 'Mx -> Mxx' >double.txt
agrees 2 rewrite double.txt --variables x --from MI --to MIIII --moves
agrees 2 rewrite rules.txt --all-paths
said 'on one rank'
agrees 2 rewrite missing.txt

# A table that no rank could hold alone, in their memory and on their disks.
mkdir spilled
exits 0 on 3 puzzle --gen pancake:11 --explore --json --max-memory 6M
held store table
exits 0 on 2 puzzle --gen pancake:11 --explore --max-memory 3M --spill spilled
printed '39916800 states, depth 13'
said 'spilled'
agrees 2 rewrite endless.txt --levels --max-steps 12 --max-memory 1500K --spill spilled
said 'spilled'
holds test -z "$(ls -A spilled)"

# A checkpoint passes from one number of ranks to another.
count=(rewrite endless.txt --levels --max-steps 12)
exits 3 on 2 "${count[@]}" --checkpoint saved --checkpoint-every 0 --max-memory 1500K
exits 0 on 3 "${count[@]}" --checkpoint saved
printed "$(breadth "${count[@]}")"
said 'from level'

# Only the last rank has a limit.
endless=("$BREADTH_MPI" rewrite endless.txt --explore --max-steps none --json)
for limit in --max-memory=8M --max-memory=1 --timeout=0.2; do
    exits 3 launch -np 2 "${endless[@]}" : -np 1 "${endless[@]}" "$limit"
    held status stopped
    said "${limit%=*}"
    holds test "$(grep -c '^breadth:' .err)" = 1
done

# The last rank is killed in mid-search.
launch -np 2 "${endless[@]}" : -np 1 timeout -s KILL 2 "${endless[@]}" >.out 2>.err
holds test $? != 0
holds test -z "$(grep explored .out)"
