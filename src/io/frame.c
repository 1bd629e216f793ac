/* Between a ROS map's cells and the world. Its y runs upwards, so its last row is at the origin. */
#include <breadth/read.h>
#include <math.h>

bool breadth_frame_cell(const breadth_frame *frame, breadth_position position, breadth_cell *cell) {
    /* 0.15 is on a boundary between cells of 0.05, though their quotient is just under 3. */
    const double slack = 1e-7;
    const double x = position.x - frame->x, y = position.y - frame->y;
    const double cosine = cos(frame->yaw), sine = sin(frame->yaw);
    const double across = (cosine * x + sine * y) / frame->resolution + slack;
    const double up = (cosine * y - sine * x) / frame->resolution + slack;
    if (!(across >= 0 && across < (double)frame->cols && up >= 0 && up < (double)frame->rows))
        return false;
    *cell = (breadth_cell){frame->rows - 1 - (uint64_t)up, (uint64_t)across};
    return true;
}

/* To the nanometre, so that it prints as 1.275 and not as 1.2750000000000004. The sum clears -0. */
static double tidy(const breadth_frame *frame, double metres) {
    return frame->resolution >= 1e-6 && fabs(metres) < 1e9 ? round(metres * 1e9) / 1e9 + 0.0
                                                           : metres;
}

breadth_position breadth_frame_centre(const breadth_frame *frame, breadth_cell cell) {
    const double across = ((double)cell.col + 0.5) * frame->resolution;
    const double up = ((double)frame->rows - (double)cell.row - 0.5) * frame->resolution;
    const double cosine = cos(frame->yaw), sine = sin(frame->yaw);
    return (breadth_position){tidy(frame, frame->x + cosine * across - sine * up),
                              tidy(frame, frame->y + sine * across + cosine * up)};
}
