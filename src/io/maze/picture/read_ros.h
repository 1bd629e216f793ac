/* The YAML description of a ROS occupancy map, and the picture that it names. */
#ifndef BREADTH_IO_MAZE_PICTURE_READ_ROS_H
#define BREADTH_IO_MAZE_PICTURE_READ_ROS_H

#include "io/maze/loader.h"

bool ros_is_next(input *in);
bool read_ros(loader *load);
/* Stops short of the picture, whose path it leaves in the loader. */
bool read_ros_description(loader *load);

#endif
