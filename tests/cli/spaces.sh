#!/usr/bin/env bash
# Puzzles, patterns, moves, edges and checkpoints.
# shellcheck source=testing.sh
source "$(dirname "$0")/testing.sh"

prints '2\n3,1,2\n2,1,3\n1,2,3\nF3 F2' puzzle --gen pancake:3 --from 3,1,2 --path --moves --verify
prints 'pancake:4\t24 states, depth 4\nburnt:2\t8 states, depth 4' \
    puzzle --gen pancake:4 --gen burnt:2 --explore
prints -1 puzzle --gen sliding:2x2 --from 2,1,3,0
echo 'T = (1,2,3,4,5)' >turn.txt
prints "2\nT' T'" puzzle turn.txt --scramble T2 --moves
prints 1 puzzle turn.txt --scramble T2 --metric powers
prints 3 puzzle turn.txt --scramble T2 --metric given
prints 4 puzzle turn.txt --to 2,3,4,5,1 --metric given
prints '1\n4' puzzle turn.txt --metric given --reverse --queries - \
    <<<$'1,2,3,4,5 2,3,4,5,1\n2,3,4,5,1 1,2,3,4,5'
refuses --scramble puzzle turn.txt
refuses Q puzzle turn.txt --scramble Q
refuses 'no option --seed' puzzle --gen pancake:3 --seed 2
refuses waffle puzzle --gen pancake:3 --gen waffle:3 --explore

prints '3\n1@1 2@2 3@2' rewrite rules.txt --moves
holds_json moves '["o@2","d@1"]' ladder words.txt --from hit --to dot --moves
prints '2\nMI\nMII\nMIIII' rewrite --variables x --from MI --to MIIII --path <<<'Mx -> Mxx'
prints 'NO ANSWER!' rewrite <<<'a aaaaaaaaaaaa a aa'
said --max-steps
for cause in --max-steps=10 --max-length=4; do
    prints 'NO ANSWER!' rewrite "$cause" <<<'a b a aa c b cc c'
    holds test -z "$(grep -e --max-steps .err)"
done

prints '4 states, depth 2' rewrite --edges edges.tsv <<<'aa x a b aa ab'
holds test "$(sort edges.tsv | xargs)" = 'aa ab aa ba ab bb ba bb'
exits 0 breadth rewrite --from '"' --format rules --edges edges.dot <<<'" \&'
holds diff edges.dot - <<'END'
digraph {
  "\"" -> "\\&amp;";
}
END
refuses replace rewrite rules.txt --edges rules.txt

count=(rewrite endless.txt --levels --max-steps 10)
right=$(breadth "${count[@]}")
exits 3 breadth "${count[@]}" --checkpoint saved --checkpoint-every 0 --max-memory 700K
holds test "${right:0:$(wc -c <.out) - 1}" = "$(<.out)"
cp -r saved copy
prints "$right" "${count[@]}" --checkpoint saved
said level
exits 0 breadth "${count[@]}" --checkpoint copy --json
holds test "$("$FIELDS" resumed_at <.out)" -gt 0
refuses saved rewrite rules.txt --levels --checkpoint saved
refuses 'one input' rewrite rules.txt rules.txt --checkpoint other

# A rotation, an alias or a sequence is no step, and a twist that is ? does not count.
ring=$'Set A 3 2\nMove U\nA\n2 1 3\n1 0 0\nEnd\n'
prints '4 states, depth 1' puzzle --explore <<<"$ring"$'Move y\nA\n2 3 1\nEnd\nMoveAlias V U\nMoveSequence S y V'
prints $'1\nU\'' puzzle --scramble "S y'" --moves <<<"$ring"$'Move y\nA\n2 3 1\nEnd\nMoveSequence S V y\nMoveAlias V U'
ring=$'Move U\nA\n2 1 3\n1 0 0\nEnd\nMove R\nA\n2 3 1\nEnd'
for case in '0 0 0:24' '? 0 0:24' '? ? 0:12' '? ? ?:6'; do
    holds_json states "${case#*:}" puzzle --explore <<<$'Set A 3 2\nSolved\nA\n1 2 3\n'"${case%:*}"$'\nEnd\n'"$ring"
done
prints $'1\n2,1:1,3\n1,2,3' puzzle --scramble U --path <<<$'Set A 3 2\nMoveTransformation U\nA\n1 0 2\n0 1 0\nEnd'
