#!/usr/bin/env bash
# One input: what each command prints, plainly and as JSON.
# shellcheck source=testing.sh
source "$(dirname "$0")/testing.sh"

prints 15 maze maze.txt
prints 15 maze <maze.txt
prints 14 maze --count steps - <maze.txt
prints -1 maze split.txt
prints 1 maze maze.txt --to 0,0
prints '3\n0,0\n1,0\n2,0' maze maze.txt --to 2,0 --path --verify
prints '6 states, depth 3' maze --gen open:2x3 --explore
prints '0\t1\n1\t2\n2\t2\n3\t1' maze --gen open:2x3 --levels
prints 3 maze --gen open:2x3 --diagonal
prints 2 maze --diagonal=cut <<<$'2 2\n10\n01'
prints 3 maze --invert <<<'[[0,0],[1,0]]'
holds_json 'input status steps from to job' 'maze.txt found 14 [0,0] [3,5] -' maze maze.txt
holds_json 'status steps path' 'limit null []' maze maze.txt --max-steps 13 --path
holds_json 'status steps from' 'unreachable null -' maze split.txt
holds_json 'input path' 'open:1x9@4 [[0,5],[0,6],[0,7]]' maze --gen open:1x9 --seed 4 --path \
    --from 0,0 --from 0,5 --to 0,8 --to 0,7
holds_json 'status states depth complete levels' 'explored 3 1 false [1,2]' \
    maze --gen open:2x3 --levels --max-steps 1

prints -1 maze maze.txt --from 0,1
said wall
prints -1 maze maze.txt --from 0,1 -q
holds test ! -s .err
refuses --from maze <<<$'P1\n3 3\n1 1 1 1 0 1 1 1 1'
printf 'P1\n5 5\n00000\n01110\n00100\n01110\n00000\n' >margin.pbm
refuses "round the outside" maze margin.pbm --from 2,0 --to 2,4
prints 9 maze margin.pbm --from 2,0 --to 2,4 --threshold 128

prints 3 rewrite rules.txt
prints '3\nabcd\nxud\nxy\nxyz' rewrite rules.txt --path --verify
prints 'NO ANSWER!' rewrite <<<'a aaaaaaaaaaaa a aa'
prints 11 rewrite --max-steps none <<<'a aaaaaaaaaaaa a aa'
prints 1 rewrite --both-ways <<<'b a a b'
prints 11 rewrite --from a --to aaaaaaaaaaaa <<<'a -> aa'
prints 11 rewrite <<<$'a aaaaaaaaaaaa\na -> aa'
prints '70 states, depth 16' rewrite --explore <<<'bbbbaaaa x ba ab'
prints 2 rewrite --from aa --to ε <<<'a -> ε'
refuses --variables rewrite --from MI --to MII <<<'Mx -> Mxx'
prints 'NO ANSWER!' rewrite --from MI --to MII --variables '' <<<'Mx -> Mxx'
prints 1 rewrite --from ba --to ab <<<$'ba -> ab\nca -> ac\nxa -> ax'
prints '11 states, depth 10' rewrite --explore --max-steps 10 <<<'a b a aa'
holds test ! -s .err
prints '3 states, depth 2' rewrite --explore --max-length 3 <<<'a b a aa'
holds test ! -s .err
holds_json 'from to path' 'a"\\ b ["a\\"\\\\","b"]' rewrite --path <<<'a"\ b a"\ b'
prints '0\ta\n1\tb' rewrite --distances - <<<'a b a b'
said '2 states, depth 1'

ladder=(ladder words.txt --from hit --to cog)
prints 4 "${ladder[@]}"
prints 5 "${ladder[@]}" --count states
prints 0 ladder words.txt --from hit --to cat --count states
prints 4 ladder words.txt --from HIT --to Cog --ignore-case
prints '4\nhit\thot\tdot\tdog\tcog\nhit\thot\tlot\tlog\tcog' "${ladder[@]}" --all-paths
holds_json 'steps paths' '4 [["hit","hot","dot","dog","cog"]]' "${ladder[@]}" --all-paths=1
refuses --from ladder words.txt
refuses --to ladder words.txt --from hit

# Answers far longer than any buffer.
exits 0 breadth maze --gen open:1x200000 --path
holds cmp .out <(echo 200000 && seq -f '0,%.0f' 0 199999)
holds_json 'steps to' '199999 [0,199999]' maze --gen open:1x200000 --path

exits 0 breadth gen braid:41x61 --seed 3
mv .out made.txt
prints '' gen braid:41x61 --seed 3 -o made.png
right=$(breadth maze --gen braid:41x61 --seed 3 --levels)
prints "$right" maze made.txt --levels
prints "$right" maze made.png --from 0,0 --levels --image levels.png --distances levels.npy
holds grep -q PNG levels.png
holds grep -qa "'shape': (41, 61)" levels.npy

prints 15 maze maze.txt --stats
for word in load search rate memory threads kernel; do said "$word"; done
