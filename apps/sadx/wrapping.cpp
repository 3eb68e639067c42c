#include "wrapping.hpp"

namespace sadx {
namespace {

using game::Task;

/// The pointers are only compared, since the task may be gone.
struct Wrapped {
    const Task* task = nullptr;
    const void* face = nullptr;
    game::Exec inner = nullptr;
    FaceRoutine routine = nullptr;
    Speaker speaker = Speaker::nobody;
    bool is_in_place = false; ///< The task calls the wrapper, at once or through another mod's.
};

/// Room for every slot's face task, and for one that is dying beside each.
Wrapped wrapped_tasks[2 * game::slot_count];

template <class Matches> Wrapped* find_wrapped(const Matches& matches) {
    for (Wrapped& wrapped : wrapped_tasks) {
        if (matches(wrapped)) {
            return &wrapped;
        }
    }
    return nullptr;
}

Wrapped* record_of(const Task* task) {
    return find_wrapped([&](const Wrapped& wrapped) { return wrapped.task == task; });
}

void wrapper(Task* task) {
    if (const Wrapped* const wrapped = record_of(task)) {
        wrapped->routine(*task, wrapped->inner, wrapped->speaker);
    }
}

bool is_dying(const Task& task) {
    return task.exec == &game::destroy_task.get() || task.exec == nullptr;
}

/// Whether another mod has put its function over the wrapper. A new task at the same address looks much the same.
bool is_covered(const Wrapped& wrapped, const Task& task) {
    return wrapped.is_in_place && wrapped.face == task.motion && task.exec != wrapped.inner && !is_dying(task);
}

} // namespace

const char* wrap(Task& task, Speaker speaker, FaceRoutine routine) {
    if (is_outermost(task)) {
        return nullptr;
    }
    if (is_dying(task)) {
        return "the face task is dying";
    }
    Wrapped* record = record_of(&task);
    // To wrap that mod's function in turn would make the two call each other for ever.
    if (record != nullptr && record->speaker == speaker && is_covered(*record, task)) {
        return "another mod has taken the face task";
    }
    if (record == nullptr) {
        record = find_wrapped([](const Wrapped& wrapped) { return !wrapped.is_in_place; });
    }
    if (record == nullptr) {
        return "other mods hold too many face tasks";
    }
    *record = {&task, task.motion, task.exec, routine, speaker, true};
    task.exec = wrapper;
    return nullptr;
}

bool is_outermost(const Task& task) {
    return task.exec == wrapper;
}

void unwrap_all(bool (*busy)(Speaker)) {
    for (Wrapped& wrapped : wrapped_tasks) {
        if (!wrapped.is_in_place) {
            continue;
        }
        Task* const task = game::find_task([&](const Task& living) { return &living == wrapped.task; }).task;
        if (task == nullptr || !is_outermost(*task)) {
            wrapped.is_in_place = task != nullptr && is_covered(wrapped, *task);
        } else if (!busy(wrapped.speaker)) {
            task->exec = wrapped.inner;
            wrapped.is_in_place = false;
        }
    }
}

} // namespace sadx
