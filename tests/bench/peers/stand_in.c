#include "stand_in.h"

#include "base/memory.h"
#include "base/random.h"

#include <SDL.h>

enum { VEHICLES = 40, PEOPLE = 160, LAMPS = 40, DROPS = 830 };
enum { POOL = 192 }; // pixels across a lamp's light, which is 16 m

struct stand_in {
    SDL_Surface *screen;
    SDL_Renderer *renderer;
    SDL_Texture *ground, *vehicle, *person, *lamp, *light;
};

// An ellipse that fades toward its edge.
static SDL_Texture *blob(SDL_Renderer *renderer, int width, int height, SDL_BlendMode blend)
{
    SDL_Surface *surface =
        SDL_CreateRGBSurfaceWithFormat(0, width, height, 32, SDL_PIXELFORMAT_ARGB8888);
    for (int i = 0; i < width * height; i++) {
        int row = i / width;
        double x = 2.0 * (i % width) / width - 1;
        double y = 2.0 * row / height - 1;
        Uint32 shade = x * x + y * y < 1 ? (Uint32)(255 * (1 - x * x - y * y)) : 0;
        ((Uint32 *)surface->pixels)[i] = (shade ? 0xff000000 : 0) | shade * 0x10101;
    }
    SDL_Texture *texture = SDL_CreateTextureFromSurface(renderer, surface);
    SDL_SetTextureBlendMode(texture, blend);
    SDL_FreeSurface(surface);
    return texture;
}

stand_in *stand_in_create(int width, int height)
{
    SDL_Surface *screen =
        SDL_CreateRGBSurfaceWithFormat(0, width, height, 32, SDL_PIXELFORMAT_ARGB8888);
    SDL_Renderer *renderer = SDL_CreateSoftwareRenderer(screen);
    stand_in scene = {
        screen,
        renderer,
        .ground = blob(renderer, width, height, SDL_BLENDMODE_NONE),
        .vehicle = blob(renderer, 54, 22, SDL_BLENDMODE_BLEND),
        .person = blob(renderer, 10, 18, SDL_BLENDMODE_BLEND),
        .lamp = blob(renderer, POOL, POOL, SDL_BLENDMODE_ADD),
        .light = SDL_CreateTexture(renderer, SDL_PIXELFORMAT_ARGB8888, SDL_TEXTUREACCESS_TARGET,
                                   width, height),
    };
    SDL_SetTextureBlendMode(scene.light, SDL_BLENDMODE_MOD);
    return cb_copy(&scene, sizeof scene);
}

static SDL_Rect somewhere(const stand_in *scene, cb_random *random, SDL_Texture *texture)
{
    SDL_Rect rect = {0};
    SDL_QueryTexture(texture, NULL, NULL, &rect.w, &rect.h);
    rect.x = (int)(cb_random_unit(random) * scene->screen->w) - rect.w / 2;
    rect.y = (int)(cb_random_unit(random) * scene->screen->h) - rect.h / 2;
    return rect;
}

void stand_in_draw(stand_in *scene, int frame)
{
    SDL_Renderer *renderer = scene->renderer;
    cb_random random = cb_random_seeded(1);
    SDL_RenderCopy(renderer, scene->ground, NULL, NULL);
    for (int i = 0; i < VEHICLES + PEOPLE; i++) {
        SDL_Texture *texture = i < VEHICLES ? scene->vehicle : scene->person;
        SDL_Rect to = somewhere(scene, &random, texture);
        if (i < VEHICLES)
            SDL_RenderCopyEx(renderer, texture, NULL, &to, 57.0 * i + frame, NULL, SDL_FLIP_NONE);
        else
            SDL_RenderCopy(renderer, texture, NULL, &to);
    }
    SDL_SetRenderDrawBlendMode(renderer, SDL_BLENDMODE_BLEND);
    SDL_SetRenderDrawColor(renderer, 200, 220, 244, 112);
    for (int i = 0; i < DROPS; i++) {
        SDL_Rect at = somewhere(scene, &random, scene->person);
        SDL_RenderDrawLine(renderer, at.x, at.y, at.x - 2, at.y + 8);
    }
    SDL_SetRenderTarget(renderer, scene->light);
    SDL_SetRenderDrawColor(renderer, 60, 70, 120, 255);
    SDL_RenderClear(renderer);
    for (int i = 0; i < LAMPS; i++) {
        SDL_Rect to = somewhere(scene, &random, scene->lamp);
        SDL_RenderCopy(renderer, scene->lamp, NULL, &to);
    }
    SDL_SetRenderTarget(renderer, NULL);
    SDL_RenderCopy(renderer, scene->light, NULL, NULL);
    SDL_RenderFlush(renderer);
}

void stand_in_destroy(stand_in *scene)
{
    SDL_DestroyRenderer(scene->renderer);
    SDL_FreeSurface(scene->screen);
    free(scene);
}
