// A night scene as SDL's software renderer would draw it: flat sprites, a light map, and rain, with
// no depth and no shadows.
#pragma once

typedef struct stand_in stand_in;

stand_in *stand_in_create(int width, int height);
void stand_in_draw(stand_in *scene, int frame);
void stand_in_destroy(stand_in *scene);
