target_sources(breadth_io PRIVATE canvas.c destination.c endings.c npy.c numerals.c output.c
  png_writer.c shading.c tiff.c write_distances.c write_grid.c write_image.c write_states.c)
