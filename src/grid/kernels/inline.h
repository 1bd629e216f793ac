#include "core/cpu.h"
