#include "base/memory.h"
#include "peer.h"

#include <chipmunk/chipmunk.h>

typedef struct {
    cpSpace *space;
    CB_ARRAY(cpBody *) bodies;
    CB_ARRAY(cpShape *) shapes;
} scene;

// Chipmunk multiplies two shapes' friction and bounce.
static void add_shape(scene *s, cpShape *shape)
{
    cpShapeSetFriction(shape, sqrtf(PEER_FRICTION));
    cpShapeSetElasticity(shape, sqrtf(PEER_BOUNCE));
    CB_PUSH(s->shapes, cpSpaceAddShape(s->space, shape));
}

static void *open_scene(int count, const double (*starts)[3], double half_side, double wall)
{
    scene *s = cb_alloc(1, sizeof *s);
    s->space = cpSpaceNew();
    cpSpaceSetCollisionSlop(s->space, 0.005);
    // Fewer iterations save nothing measurable, and its spatial hash is slower here than its tree.
    cpSpaceSetIterations(s->space, 3);

    double far = half_side + wall;
    cpBB walls[] = {{-far, -far, -half_side, far},
                    {half_side, -far, far, far},
                    {-far, -far, far, -half_side},
                    {-far, half_side, far, far}};
    for (int i = 0; i < CB_COUNT(walls); i++)
        add_shape(s, cpBoxShapeNew2(cpSpaceGetStaticBody(s->space), walls[i], 0));
    for (int i = 0; i < count; i++) {
        cpBody *body = cpSpaceAddBody(s->space, cpBodyNew(PEER_MASS, PEER_INERTIA));
        cpBodySetPosition(body, cpv(starts[i][0], starts[i][1]));
        cpBodySetAngle(body, starts[i][2]);
        CB_PUSH(s->bodies, body);
        add_shape(s, cpBoxShapeNew(body, PEER_LENGTH, PEER_WIDTH, 0));
    }
    return s;
}

static peer_body read_car(void *self, int car)
{
    const cpBody *body = ((scene *)self)->bodies.items[car];
    cpVect at = cpBodyGetPosition(body);
    cpVect forward = cpBodyGetRotation(body);
    cpVect velocity = cpBodyGetVelocity(body);
    return (peer_body){at.x,
                       at.y,
                       (float)forward.x,
                       (float)forward.y,
                       (float)velocity.x,
                       (float)velocity.y,
                       (float)cpBodyGetAngularVelocity(body)};
}

static void step(void *self, peer_controls *controls)
{
    scene *s = self;
    for (int i = 0; i < s->bodies.count; i++) {
        peer_body body = read_car(s, i);
        peer_force force = peer_tyres(&controls[i], &body);
        cpBodySetForce(s->bodies.items[i], cpv(force.x, force.y));
        cpBodySetTorque(s->bodies.items[i], force.torque);
    }
    cpSpaceStep(s->space, PEER_TICK);
}

static void close_scene(void *self)
{
    scene *s = self;
    cpSpaceFree(s->space);
    CB_EACH(shape, s->shapes)
        cpShapeFree(*shape);
    CB_EACH(body, s->bodies)
        cpBodyFree(*body);
    free(s->shapes.items);
    free(s->bodies.items);
    free(s);
}

const peer chipmunk = {"Chipmunk", open_scene, read_car, step, close_scene};
