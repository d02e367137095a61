#include "tests/engine/race_oracle.h"

#include <algorithm>
#include <array>
#include <bitset>
#include <fmt/format.h>
#include <map>

namespace warplens::oracle {
namespace {

using Kind = Statement::Kind;
using fmt::format;

constexpr int warpSize = 32;
constexpr size_t mostEvents = 8192;
using Events = std::bitset<mostEvents>;

/// What is ordered before a thread's next step.
struct Thread {
    Events before;
    /// What its fences have made ready to hand on, and what it has been handed but has not yet
    /// fenced; each within its block, and beyond.
    std::array<Events, 2> fenced;
    std::array<Events, 2> handed;
};

struct Event {
    const Statement* statement;
    int block;
    int offset;
    Events before;
};

class Judge {
public:
    explicit Judge(const Program& judged)
        : program(judged), threads(static_cast<size_t>(judged.blocks) * judged.threads) {}

    /// Statement by statement is one of the orders that the threads can run in.
    bool races() {
        for (const Statement& statement : program.statements) {
            std::map<int, std::vector<Thread*>> meetings;
            for (int number = statement.from; number < statement.to; ++number) {
                const int block = number / program.threads;
                const int place = number % program.threads;
                if (statement.kind == Kind::Barrier) {
                    meetings[block].push_back(&threads[number]);
                } else if (statement.kind != Kind::SyncWarp) {
                    perform(statement, number, block);
                } else if ((statement.mask >> place % warpSize & 1) != 0) {
                    meetings[block * warpSize + place / warpSize].push_back(&threads[number]);
                }
            }
            for (const auto& [group, members] : meetings) {
                meet(members);
            }
        }
        for (size_t later = 0; later < events.size(); ++later) {
            for (size_t earlier = 0; earlier < later; ++earlier) {
                if (conflict(events[earlier], events[later]) && !events[later].before[earlier]) {
                    return true;
                }
            }
        }
        return false;
    }

private:
    static bool conflict(const Event& one, const Event& other) {
        const Statement& a = *one.statement;
        const Statement& b = *other.statement;
        const bool inOneBlock = one.block == other.block;
        const bool overlap = a.isShared == b.isShared && (inOneBlock || !a.isShared) &&
                             one.offset < other.offset + b.bytes &&
                             other.offset < one.offset + a.bytes;
        const bool bothAtomic = a.kind == Kind::Atomic && b.kind == Kind::Atomic &&
                                (inOneBlock || (!a.isBlockWide && !b.isBlockWide));
        return overlap && !bothAtomic && (a.kind != Kind::Read || b.kind != Kind::Read);
    }

    static void meet(const std::vector<Thread*>& members) {
        Thread all;
        for (const Thread* member : members) {
            all.before |= member->before | member->handed[0] | member->handed[1];
            all.fenced = {all.fenced[0] | member->fenced[0], all.fenced[1] | member->fenced[1]};
        }
        for (Thread* member : members) {
            *member = all;
        }
    }

    void perform(const Statement& statement, int number, int block) {
        Thread& thread = threads[number];
        if (statement.kind == Kind::Fence) {
            thread.before |=
                thread.handed[0] | (statement.isBlockWide ? Events() : thread.handed[1]);
            thread.fenced = {thread.before,
                             statement.isBlockWide ? thread.fenced[1] : thread.before};
        } else if (statement.kind == Kind::Signal) {
            flags[statement.flag] = {block, thread.fenced};
        } else if (statement.kind == Kind::Await) {
            const auto& [from, fenced] = flags.at(statement.flag);
            thread.handed[0] |= from == block ? fenced[0] : Events();
            thread.handed[1] |= fenced[1];
        } else {
            const int element =
                (number * statement.step + statement.start) % (arrayBytes / statement.bytes);
            events.push_back({&statement, block, element * statement.bytes, thread.before});
            thread.before.set(events.size() - 1);
        }
    }

    const Program& program;
    std::vector<Thread> threads;
    std::vector<Event> events;
    std::map<int, std::pair<int, std::array<Events, 2>>> flags;
};

std::string textOf(const Statement& statement) {
    const std::map<int, const char*> types{{1, "char"}, {2, "short"}, {4, "int"}, {8, "long long"}};
    const std::string element = format("(({}*){})[(t * {} + {}) % {}]", types.at(statement.bytes),
                                       statement.isShared ? "shared" : "global", statement.step,
                                       statement.start, arrayBytes / statement.bytes);
    const char* scope = statement.isBlockWide ? "_block" : "";
    switch (statement.kind) {
    case Kind::Read:
        return format("sum += {};", element);
    case Kind::Write:
        return format("{} = sum + t;", element);
    case Kind::Atomic:
        return format("atomicAdd{}(&{}, 1);", scope, element);
    case Kind::Barrier:
        return "__syncthreads();";
    case Kind::SyncWarp:
        return format("if ({0}u >> threadIdx.x % 32 & 1) __syncwarp({0}u);", statement.mask);
    case Kind::Fence:
        return format("__threadfence{}();", scope);
    case Kind::Signal:
        return format("atomicExch(&flags[{}], 1);", statement.flag);
    case Kind::Await:
        break;
    }
    // An exchange that fails stores nothing, and so hands nothing on.
    return format("while (atomicCAS(&flags[{}], 2, 2) == 0) {{}}", statement.flag);
}

class Generator {
public:
    explicit Generator(std::mt19937& source) : random(source) {}

    Program run() {
        program.blocks = pick({1, 1, 2, 3});
        program.threads = pick({2, 5, 32, 40, 64});
        isShared = below(3) == 0;
        usesFences = below(2) == 0;
        for (int left = 2 + below(4); left > 0; --left) {
            const Statement access = randomAccess();
            if (!program.statements.empty() && below(4) != 0) {
                addOrder(Statement(program.statements.back()), access);
            }
            program.statements.push_back(access);
        }
        return program;
    }

private:
    int below(int end) { return static_cast<int>(random() % end); }
    int pick(std::initializer_list<int> choices) {
        return choices.begin()[below(static_cast<int>(choices.size()))];
    }
    [[nodiscard]] int all() const { return program.blocks * program.threads; }

    Statement randomAccess() {
        Statement access{static_cast<Kind>(pick({0, 0, 1, 1, 2})), 0, all(), isShared};
        if (below(usesFences ? 5 : 2) != 0) {
            access.from = below(all());
            access.to = std::min(access.from + pick({1, 1, 1, 3}), all());
        }
        const bool isAlone = access.to - access.from == 1;
        access.bytes = access.kind == Kind::Atomic ? 4 : pick({1, 2, 4, 4, 4, 8});
        access.step = access.kind == Kind::Write && !isAlone ? 1 : pick({0, 0, isAlone ? 0 : 1});
        access.start = pick({0, 0, 0, 1, 2});
        access.isBlockWide = access.kind == Kind::Atomic && below(4) == 0;
        return access;
    }

    /// Something that may or may not order the two.
    void addOrder(const Statement& earlier, const Statement& later) {
        std::vector<Statement>& statements = program.statements;
        const auto add = [&](Kind kind, int from, int to) -> Statement& {
            return statements.emplace_back(Statement{kind, from, to});
        };
        const auto mayMeet = [&](int chance) {
            if (below(chance) == 0) {
                const uint32_t own = 1U << earlier.from % program.threads % warpSize |
                                     1U << later.from % program.threads % warpSize;
                add(below(2) == 0 ? Kind::Barrier : Kind::SyncWarp, 0, all()).mask =
                    below(2) == 0 ? ~0U
                                  : static_cast<uint32_t>(random()) | (below(3) != 0 ? own : 0);
            }
        };
        const auto mayFence = [&](int from, int to) {
            if (below(8) != 0) {
                add(Kind::Fence, from, to).isBlockWide = below(8) == 0;
            }
        };
        mayMeet(usesFences ? 4 : 1);
        if (!usesFences) {
            return;
        }
        // Each of a few threads signals, but for one that is sometimes forgotten.
        const int signallers = std::min(earlier.to - earlier.from, 3);
        mayFence(earlier.from, earlier.to);
        mayMeet(8);
        for (int place = 0; place < signallers; ++place) {
            if (signallers == 1 || below(6) != 0) {
                add(Kind::Signal, earlier.from + place, earlier.from + place + 1).flag = flags;
                add(Kind::Await, later.from, std::min(later.to, later.from + 3)).flag = flags++;
            }
        }
        mayFence(later.from, later.to);
        mayMeet(4);
    }

    std::mt19937& random;
    Program program;
    bool isShared = false;
    bool usesFences = false;
    int flags = 0;
};

}  // namespace

std::string Program::source(const std::string& name) const {
    std::string text = format("__global__ void {}(unsigned char* global, int* flags) {{ "
                              "__shared__ long long shared[{}]; int sum = 0; "
                              "int t = blockIdx.x * blockDim.x + threadIdx.x;",
                              name, arrayBytes / sizeof(long long));
    for (const Statement& statement : statements) {
        text += format(" if (t >= {} && t < {}) {{ {} }}", statement.from, statement.to,
                       textOf(statement));
    }
    return text + " }";
}

bool Program::races() const {
    return Judge(*this).races();
}

Program randomProgram(std::mt19937& random) {
    return Generator(random).run();
}

}  // namespace warplens::oracle
