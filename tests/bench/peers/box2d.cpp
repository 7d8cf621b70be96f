#include <box2d/box2d.h>
#include <vector>

extern "C" {
#include "peer.h"
}

namespace
{

// Its manual advises 8 and 3. These are faster, and leave no worse overlap in this scene.
const int VELOCITY_PASSES = 3, POSITION_PASSES = 1;

struct scene {
    b2World world{b2Vec2{0, 0}};
    std::vector<b2Body *> bodies;
};

void add_box(b2Body *body, b2Vec2 centre, b2Vec2 half)
{
    b2PolygonShape box;
    box.SetAsBox(half.x, half.y, centre, 0);
    b2FixtureDef fixture;
    fixture.shape = &box;
    fixture.friction = PEER_FRICTION;
    fixture.restitution = PEER_BOUNCE;
    body->CreateFixture(&fixture);
}

void *open_scene(int count, const double (*starts)[3], double half_side, double wall)
{
    auto *s = new scene;
    s->world.SetAllowSleeping(false);
    s->world.SetContinuousPhysics(false);

    b2BodyDef def;
    b2Body *ground = s->world.CreateBody(&def);
    float thin = float(wall / 2);
    float far = float(half_side) + thin;
    for (float side : {-far, far}) {
        add_box(ground, {side, 0}, {thin, far});
        add_box(ground, {0, side}, {far, thin});
    }
    def.type = b2_dynamicBody;
    b2MassData mass = {PEER_MASS, {0, 0}, PEER_INERTIA};
    for (int i = 0; i < count; i++) {
        def.position = {float(starts[i][0]), float(starts[i][1])};
        def.angle = float(starts[i][2]);
        s->bodies.push_back(s->world.CreateBody(&def));
        add_box(s->bodies.back(), {0, 0}, {PEER_LENGTH / 2, PEER_WIDTH / 2});
        s->bodies.back()->SetMassData(&mass);
    }
    return s;
}

peer_body read_car(void *self, int car)
{
    const b2Body *body = static_cast<scene *>(self)->bodies[car];
    const b2Transform &at = body->GetTransform();
    b2Vec2 velocity = body->GetLinearVelocity();
    return {at.p.x, at.p.y, at.q.c, at.q.s, velocity.x, velocity.y, body->GetAngularVelocity()};
}

void step(void *self, peer_controls *controls)
{
    auto *s = static_cast<scene *>(self);
    for (int i = 0; i < int(s->bodies.size()); i++) {
        peer_body body = read_car(s, i);
        peer_force force = peer_tyres(&controls[i], &body);
        s->bodies[i]->ApplyForceToCenter({force.x, force.y}, false);
        s->bodies[i]->ApplyTorque(force.torque, false);
    }
    s->world.Step(PEER_TICK, VELOCITY_PASSES, POSITION_PASSES);
}

void close_scene(void *self)
{
    delete static_cast<scene *>(self);
}

} // namespace

const peer box2d = {"Box2D", open_scene, read_car, step, close_scene};
