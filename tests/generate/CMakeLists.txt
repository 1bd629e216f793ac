breadth_test(generate_kinds SOURCES kinds.c plain.c PARTS breadth_grid breadth_generate)
breadth_test(generate_calls SOURCES calls.c PARTS breadth_grid breadth_generate)
