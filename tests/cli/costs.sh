#!/usr/bin/env bash
# Lengths, costs, scenarios and robots' maps.
# shellcheck source=testing.sh
source "$(dirname "$0")/testing.sh"

printf '1,9,1\n1,9,1\n1,2,1\n' >hill.csv
prints 1.4142135623730951 maze --gen open:2x2 --diagonal --euclidean
prints 0.30000000000000004 maze --gen open:1x4 --spacing 5,0.1
prints -1 maze split.txt --euclidean
prints '7\nD D R R U U' maze hill.csv --costs --to 0,2 --moves --verify
prints 7 maze hill.csv --costs=mean --to 0,2
prints '9 states, cost 10' maze hill.csv --costs --explore --distances field.csv
holds test "$(head -1 field.csv)" = 0,9,7
holds_json 'status steps cost' 'found 6 7' maze hill.csv --costs --to 0,2 --max-cost 7
holds_json 'status steps cost' 'limit null null' maze hill.csv --costs --to 0,2 --max-cost 6.9
exits 0 breadth maze hill.csv --costs --csv
holds test "$(cut -d, -f 4,9 .out | paste -s)" = $'steps,cost\t4,5'
printf '0,0 0,2\n2,2 1,1\n' >pairs.txt
prints '7\n10' maze hill.csv --costs --queries pairs.txt
holds_json 'runs mean_cost se_cost' '2 8.5 1.5' maze hill.csv --costs --queries pairs.txt --summary
exits 0 breadth maze hill.csv --costs --queries pairs.txt --distances tables.npy --dtype float32
holds grep -qa "<f4.*(2, 3, 3)" tables.npy

refuses 'cannot be used with --levels' maze hill.csv --costs --levels
refuses --max-steps maze maze.txt --euclidean --max-steps 3
refuses --spacing maze maze.txt --spacing 1,0
refuses 'takes 2 sizes' maze maze.txt --spacing 1,1,1
refuses '--max-cost needs' maze maze.txt --max-cost 3
refuses '--dtype int16' maze hill.csv --costs --distances d.npy --dtype int16
refuses '--dtype float32' maze maze.txt --distances d.npy --dtype float32
refuses --costs=mean maze hill.csv --costs mean
refuses --zero maze --costs <<<1,0,1

# An ESRI grid's cell size is that of true lengths alone.
printf 'ncols 3\nnrows 1\nxllcorner 0\nyllcorner 0\ncellsize 30\n1 2 3\n' >row.asc
prints 5 maze row.asc --costs
prints 150 maze row.asc --costs --euclidean
prints 10 maze row.asc --costs --spacing 1,2

prints '3 of 3 lengths match' maze "$DATA"/maze.map --queries "$DATA"/maze.scen --check
sed '3s/[0-9.]*$/2.5/' "$DATA"/maze.scen >wrong.scen
exits 1 breadth maze "$DATA"/maze.map --queries wrong.scen --check
printed '2 of 3 lengths match'
said wrong.scen:3
refuses 'needs a Moving AI scenario' maze maze.txt --queries pairs.txt --check

# Five rows of a tenth of a metre, with one wall in the middle.
printf 'P2\n5 5\n255\n%s 0 %s\n' "$(printf '254 %.0s' {1..12})"{,} >room.pgm
printf 'image: room.pgm\nresolution: 0.1\norigin: [-0.25, -0.25, 0]\n' >room.yaml
printf 'negate: 0\noccupied_thresh: 0.65\nfree_thresh: 0.196\n' >>room.yaml
prints '0.2\n-0.2,0.1\n-0.1,0.1\n0,0.1' maze room.yaml --world --from -0.2,0.1 --to 0,0.1 --path
holds_json steps 6 maze room.yaml --world --from -0.2,0 --to 0.2,0
holds grep -qF '"from":[-0.2,0]' .out
holds_json steps 8 maze room.yaml --world --from -0.2,0 --to 0.2,0 --radius 0.11
prints 8 maze room.yaml --from 2,0 --to 2,4 --radius 1 --count steps
prints 0.2 maze room.yaml --world --queries - <<<'-0.2,0.1 0,0.1'
refuses 'off the map' maze room.yaml --world --from 1,0 --to 0,0
refuses 'needs a ROS map' maze maze.txt --world
exits 0 breadth scale maze room.yaml --from 2,0 --to 2,4 --radius 1 --repeats 2 -q
