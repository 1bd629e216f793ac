#!/usr/bin/env bash
# Under the shell's limits, a search answers or stops cleanly.
# shellcheck source=testing.sh
source "$(dirname "$0")/testing.sh"

# within 'OPTION VALUE...' ARGUMENT...
within() {
    local limits
    read -ra limits <<<"$1"
    (ulimit "${limits[@]}" && exec "$BREADTH" "${@:2}")
}

# The first is an online judge's: a stack as large as all of the memory.
for limits in '-s 1048576 -v 1048576' '-s 4000000000' '-v 100000' '-d 100000' '-u 1'; do
    [[ $limits != -s* || $(ulimit -Hs) == unlimited ]] || continue
    exits 0 within "$limits" maze --gen open:4000x4000 --explore --json
    held 'states threads' '16000000 1'
done

exits 3 within '-v 100000' rewrite endless.txt --explore --max-steps none
said 'were completed'
exits 3 within '-v 100000' maze --gen open:40000x40000
printed ''

# The program takes only a few MiB of a small address space.
exits 0 bash -c "ulimit -v 100000; exec '$BREADTH' maze --gen noise:8000x8000 --explore -t 1"
