// What the peers are given: the reference car as one body with four saturating tyres, whose forces
// are worked out once a tick. Plain floats, so that C++ can include it.
#pragma once

#include <stdbool.h>

#define PEER_MASS 1200.F
#define PEER_INERTIA 1800.F
#define PEER_LENGTH 4.4F
#define PEER_WIDTH 1.8F
#define PEER_FRICTION 0.3F
#define PEER_BOUNCE 0.2F
#define PEER_TICK (1.F / 60)

typedef struct {
    float throttle, brake, steer, direction;
    float steer_angle;
} peer_controls;

typedef struct {
    double x, y;
    float forward_x, forward_y, vx, vy, yaw_rate;
} peer_body;

typedef struct {
    float x, y, torque;
} peer_force;

// Also turns the wheels toward `steer`.
peer_force peer_tyres(peer_controls *controls, const peer_body *body);

typedef struct {
    const char *name;
    // The walls' insides are `half_side` from the middle. Each start is x, y and a heading.
    void *(*open)(int count, const double (*starts)[3], double half_side, double wall);
    peer_body (*read)(void *self, int car);
    void (*step)(void *self, peer_controls *controls);
    void (*close)(void *self);
} peer;

extern const peer chipmunk, box2d;
