# libbreadth-io carries its own hidden copy of the first three.
breadth_part(breadth_base run.c memory.c machine.c)
breadth_part(breadth_core about.c barrier.c cpu.c slowdown.c placement.c team.c result.c levels.c
  batch/batch.c batch/job_ring.c batch/order.c batch/worker.c)
target_compile_definitions(breadth_core PRIVATE BREADTH_VERSION="${PROJECT_VERSION}")
