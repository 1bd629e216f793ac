target_sources(breadth_search PRIVATE attachments.c checkpoint.c folder.c keys.c load.c manifest.c
                                      pages.c resume.c save.c stream.c)
