target_sources(breadth_io PRIVATE
  canvas.c destination.c endings.c npy.c numerals.c shading.c tiff.c output.c png_writer.c write_distances.c write_grid.c write_image.c write_states.c)
