target_sources(breadth_search PRIVATE
  checkpoint.c folder.c keys.c manifest.c resume.c save.c stream.c)
