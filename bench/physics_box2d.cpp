/* Box2D 2.4, with the iterations that its manual suggests and a ball one metre wide. */
extern "C" {
#include "bench/physics_engine.h"
}

#include <box2d/box2d.h>
#include <vector>

namespace
{

const int VELOCITY_ITERATIONS = 8, POSITION_ITERATIONS = 3;
const float TICK_SECONDS = ENGINE_TICK_SECONDS;

struct box2d {
    b2World space{b2Vec2(0, 0)};
    std::vector<b2Body *> bodies;
    float metres_per_px = 1;
};

void add_body(box2d *box, const b2BodyDef &body, const b2Shape &shape, const world_rules &rules)
{
    b2FixtureDef fixture;
    fixture.shape = &shape;
    fixture.density = 1;
    fixture.friction = 0;
    fixture.restitution = rules.restitution;
    if (rules.restitution == 1)
        fixture.restitutionThreshold = 0;
    b2Body *added = box->space.CreateBody(&body);
    added->CreateFixture(&fixture);
    if (body.type == b2_dynamicBody)
        box->bodies.push_back(added);
}

void *create(const world *start)
{
    box2d *box = new box2d;
    const float scale = box->metres_per_px = 0.5F / start->balls[0].radius;
    box->space.SetGravity(b2Vec2(0, start->rules.gravity * scale / TICK_SECONDS / TICK_SECONDS));

    const float right = start->rules.width * scale, bottom = start->rules.height * scale;
    const b2Vec2 corners[] = {{0, 0}, {right, 0}, {right, bottom}, {0, bottom}};
    for (int i = 0; i < 4; i++) {
        b2EdgeShape wall;
        wall.SetTwoSided(corners[i], corners[(i + 1) % 4]);
        add_body(box, b2BodyDef(), wall, start->rules);
    }
    for (size_t i = 0; i < start->ball_count; i++) {
        const ball &ball = start->balls[i];
        b2BodyDef body;
        body.type = b2_dynamicBody;
        body.fixedRotation = true;
        body.position = scale * b2Vec2(ball.x, ball.y);
        body.linearVelocity = scale / TICK_SECONDS * b2Vec2(ball.dx, ball.dy);
        b2CircleShape circle;
        circle.m_radius = ball.radius * scale;
        add_body(box, body, circle, start->rules);
    }
    return box;
}

void step(void *state)
{
    static_cast<box2d *>(state)->space.Step(TICK_SECONDS, VELOCITY_ITERATIONS, POSITION_ITERATIONS);
}

void read_balls(void *state, ball *balls)
{
    const box2d *box = static_cast<box2d *>(state);
    for (size_t i = 0; i < box->bodies.size(); i++) {
        const b2Vec2 place = 1 / box->metres_per_px * box->bodies[i]->GetPosition();
        const b2Vec2 velocity =
            TICK_SECONDS / box->metres_per_px * box->bodies[i]->GetLinearVelocity();
        balls[i].x = place.x;
        balls[i].y = place.y;
        balls[i].dx = velocity.x;
        balls[i].dy = velocity.y;
    }
}

void destroy(void *state)
{
    delete static_cast<box2d *>(state);
}

} // namespace

const engine engine_box2d = {"Box2D", create, step, read_balls, destroy};
