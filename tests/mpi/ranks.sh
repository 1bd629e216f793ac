# shellcheck shell=bash
# Launches ranks on this machine, over shared memory and loopback only.
# shellcheck source=../cli/testing.sh
source "$(dirname "$0")/../cli/testing.sh"

launch() {
    "$MPIRUN" --allow-run-as-root --oversubscribe --bind-to none --mca pml ob1 \
        --mca btl self,vader --mca oob_tcp_if_include lo --mca mpi_yield_when_idle 1 \
        --mca odls_base_sigkill_timeout 0 -x OMP_WAIT_POLICY=passive "$@"
}

# on RANKS ARGUMENT...
on() { launch -np "$1" "$BREADTH_MPI" "${@:2}" --stats; }

# agrees RANKS ARGUMENT...: so many ranks give the output and the status of one process.
agrees() {
    breadth "${@:2}" >alone 2>/dev/null
    exits $? on "$@"
    said "ranks    $1"
    holds cmp <(without_costs alone) <(without_costs .out)
}
