#include "game.hpp"

namespace stand_in {
namespace {

struct FaceWork {
    int8_t old_face, new_face;
    int16_t frame_count, frame;
    const int8_t* data;
    const int8_t* table;
};

struct PlayerFace {
    int8_t last_face, face, requested, table_point;
    float frame, frame_speed;
    const int8_t* table;
};

enum Mode { idle = 1, next_step, gameplay, event };

int32_t next_random() {
    random_state = random_state * 214013 + 2531011;
    return static_cast<int32_t>(random_state >> 16U & 0x7FFFU);
}

int32_t take_letter(FaceWork& work) {
    if (work.data == nullptr || *work.data == 0) {
        work.data = nullptr;
        return 0;
    }
    const int8_t letter = *work.data++;
    return letter == '0' ? -1 : letter >= 'a' ? letter - 'a' + 26 : letter - 'A';
}

void blend(Face& face, const PlayerFace& player) {
    face.has_event_head = true;
    face.from = static_cast<uint8_t>(player.last_face);
    face.to = static_cast<uint8_t>(player.face);
    face.weight = player.frame;
    require(face.from < 20 && face.to < 20, "a head has 20 expressions");
}

void run_gameplay(Face& face, PlayerFace& player) {
    if (player.table == nullptr) {
        face.mode = next_step;
        return;
    }
    player.frame = player.frame + player.frame_speed < 1 ? player.frame + player.frame_speed : 1;
    blend(face, player);
    if (player.frame == 1) {
        ++player.table_point;
        face.mode = next_step;
    }
}

void run_next_step(Face& face, PlayerFace& player) {
    player.last_face = player.face;
    if (player.table == nullptr || player.table[2 * player.table_point] == 0) {
        player = {.last_face = player.last_face};
        face.has_event_head = false;
        face.mode = idle;
        return;
    }
    player.face = player.table[2 * player.table_point + 1];
    player.frame = 0;
    player.frame_speed = 1.0F / player.table[2 * player.table_point];
    face.mode = gameplay;
    run_gameplay(face, player);
}

} // namespace

Address animation_at(int32_t id) {
    return at<Address>(0x91D010 + 4 * id);
}

void clear_event_face(Face& face) {
    auto& work = at<FaceWork>(face.work);
    work.data = work.table = nullptr;
    work.frame_count = 0;
    face.letter[0] = '-';
}

void advance_event_face(Face& face) {
    auto& work = at<FaceWork>(face.work);
    if (work.frame_count == 0 || ++work.frame < work.frame_count) {
        return;
    }
    work.old_face = work.new_face;
    work.frame = 0;
    if (work.table == nullptr || *work.table == 0) {
        int32_t id = take_letter(work);
        if (id < 0) {
            clear_event_face(face);
            return;
        }
        if (id == 0) {
            id = next_random() < 24576 ? 0 : 1;
        }
        work.table = &at<int8_t>(animation_at(id));
        face.letter[0] = static_cast<char>(id < 26 ? 'A' + id : 'a' + id - 26);
    }
    work.frame_count = static_cast<uint8_t>(*work.table++);
    work.new_face = *work.table++;
}

void choose_head(Face& face) {
    const auto& work = at<FaceWork>(face.work);
    auto& player = at<PlayerFace>(face.player);
    if (face.mode == next_step) {
        run_next_step(face, player);
    } else if (face.mode == gameplay) {
        run_gameplay(face, player);
    } else if (work.frame_count != 0) {
        face.mode = event;
        player.last_face = work.old_face;
        player.face = work.new_face;
        player.frame = static_cast<float>(work.frame) / work.frame_count;
        blend(face, player);
    } else if (face.mode == event) {
        face.mode = idle;
    } else if (player.table != nullptr) {
        face.mode = next_step;
    } else {
        player.frame = player.frame_speed = 0;
        face.has_event_head = false;
    }
}

} // namespace stand_in
