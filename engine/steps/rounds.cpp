#include "engine/steps/rounds.h"

#include "engine/model/values.h"

#include <algorithm>

namespace warplens {
namespace {

constexpr uint32_t mostRounds = 48;
constexpr size_t mostWrites = 65'536;
constexpr size_t mostCells = 2048;
constexpr size_t mostArrows = 32;

std::optional<uint32_t> cellAt(const RoundRow& row, int64_t index) {
    const auto cell = std::ranges::lower_bound(row.cells, index, {}, &RoundCell::index);
    return cell != row.cells.end() && cell->index == index
               ? std::optional<uint32_t>(cell - row.cells.begin())
               : std::nullopt;
}

RoundRow emptyRow(uint32_t round, const Array& array) {
    RoundRow row;
    row.round = round;
    row.array = array.id;
    row.name = array.name;
    row.isShared = array.space == Space::Shared;
    return row;
}

}  // namespace

void RoundsRecorder::assigned(ThreadRef thread, uint32_t site, uint64_t bits) {
    const Site& store = (*launch->sites)[site];
    if (store.scalar >= Scalar::I8 && store.scalar <= Scalar::U64) {
        const auto [variable, isNew] = variables[thread.thread].insert_or_assign(
            {store.variableScope, store.name},
            scalarText(store.scalar, reinterpret_cast<const uint8_t*>(&bits)));
        if (!isNew) {
            changing.insert(variable->first);
        }
    }
}

void RoundsRecorder::flagged(const Touch& touch, Mark mark) {
    if (mark == Mark::Race && watches(touch.thread.block) && isNamed(*touch.array)) {
        raced.insert(touch.element());
    }
}

void RoundsRecorder::looped(uint64_t which, uint32_t warp, uint32_t lanes) {
    for (uint32_t lane = 0; lane < lanesPerWarp && watches(which); ++lane) {
        loops[warp * lanesPerWarp + lane] += lanes >> lane & 1;
    }
}

void RoundsRecorder::barrierOpened(uint64_t which, uint32_t line) {
    if (watches(which)) {
        barrierLines.push_back(line);
        loops.clear();
    }
}

void RoundsRecorder::wrote(uint32_t value, bool /*beginsAccess*/) {
    const uint32_t thread = values[value].thread.thread;
    const Stage stage{static_cast<uint32_t>(barrierLines.size()), loops[thread]};
    writes.push_back({value, stage, stage});
    isCut = isCut || writes.size() >= mostWrites;

    const Variables& own = variables[thread];
    const std::vector<const void*>& scopes = (*launch->sites)[values[value].site].scopes;
    std::erase_if(agreed.try_emplace(stage, own).first->second, [&](const auto& variable) {
        const auto same = own.find(variable.first);
        return same == own.end() || same->second != variable.second ||
               std::ranges::count(scopes, variable.first.first) == 0;
    });
}

void RoundsRecorder::alignStages() {
    // A store that no thread repeats is one round, however many loop rounds each had before it.
    struct Use {
        std::map<uint32_t, uint32_t> loopsByThread;
        uint32_t mostLoops = 0;
        bool repeats = false;
    };
    std::map<std::pair<uint32_t, uint32_t>, Use> uses;
    for (const Write& write : writes) {
        const Value& value = values[write.value];
        Use& use = uses[{write.stage.barriers, value.site}];
        use.repeats |=
            use.loopsByThread.try_emplace(value.thread.thread, write.stage.loops).first->second !=
            write.stage.loops;
        use.mostLoops = std::max(use.mostLoops, write.stage.loops);
    }
    std::map<std::tuple<Stage, uint32_t, uint32_t, int64_t>, uint32_t> counts;
    for (Write& write : writes) {
        const Value& value = values[write.value];
        if (const Use& use = uses[{write.stage.barriers, value.site}]; !use.repeats) {
            write.stage.loops = use.mostLoops;
        }
        write.stage.again = counts[{write.stage, value.thread.thread, value.array, value.offset}]++;
    }
    std::ranges::sort(writes, {},
                      [](const Write& write) { return std::pair(write.stage, write.value); });
}

std::string RoundsRecorder::countersAt(Stage stage) const {
    std::string text;
    for (const auto& [variable, value] : agreed.at(stage)) {
        if (changing.contains(variable)) {
            text += (text.empty() ? "" : ", ") + variable.second + " = " + value;
        }
    }
    return text;
}

void RoundsRecorder::makeRows(Rounds& rounds) {
    uint32_t round = 0;
    for (size_t place = 0; place < writes.size(); ++place) {
        round += place == 0 || writes[place].stage != writes[place - 1].stage ? 1 : 0;
        writes[place].round = round;
    }
    rounds.cut =
        std::erase_if(writes, [](const Write& write) { return write.round > mostRounds; }) != 0 ||
        isCut;

    std::map<uint32_t, uint32_t> firstRows;
    for (const Write& write : writes) {
        for (const uint32_t source : sourcesOf(values[write.value], mostArrows)) {
            if (const Value& value = values[source]; value.kind != OriginKind::Written) {
                const auto [row, isNew] = firstRows.try_emplace(value.array, rounds.rows.size());
                if (isNew) {
                    rounds.rows.push_back(emptyRow(0, arrays.at(value.array)));
                    shown.emplace_back();
                }
                shown[row->second].try_emplace(elementOf(value).index, source);
            }
        }
    }
    std::map<std::pair<uint32_t, uint32_t>, uint32_t> rows;
    for (uint32_t place = 0; place < writes.size(); ++place) {
        Write& write = writes[place];
        const Value& value = values[write.value];
        const auto [row, isNew] = rows.try_emplace({write.round, value.array}, rounds.rows.size());
        if (isNew) {
            rounds.rows.push_back(emptyRow(write.round, arrays.at(value.array)));
            rounds.rows.back().counters = countersAt(write.ownStage);
            shown.emplace_back();
        }
        write.row = row->second;
        shown[write.row][elementOf(value).index] = write.value;
        writesTo[elementOf(value)].push_back(place);
        writeOfValue[write.value] = place;
        const uint32_t barriers = write.stage.barriers;
        if (barriers < barrierLines.size() &&
            (place + 1 == writes.size() || writes[place + 1].stage.barriers != barriers)) {
            rounds.rows.back().barrierLine = barrierLines[barriers];
        }
    }
}

void RoundsRecorder::fillCells(Rounds& rounds) {
    std::map<uint32_t, std::set<int64_t>> indices;
    for (size_t row = 0; row < shown.size(); ++row) {
        for (const auto& [index, value] : shown[row]) {
            indices[rounds.rows[row].array].insert(index);
        }
    }
    std::map<uint32_t, std::map<int64_t, uint32_t>> latest;
    for (size_t place = 0; place < shown.size(); ++place) {
        RoundRow& row = rounds.rows[place];
        const std::map<int64_t, uint32_t> fresh = shown[place];
        shown[place].merge(latest[row.array]);
        latest[row.array] = shown[place];
        for (const int64_t index : indices[row.array]) {
            if (row.cells.size() == mostCells) {
                rounds.cut = true;
                break;
            }
            RoundCell& cell = row.cells.emplace_back();
            cell.index = index;
            if (const auto held = shown[place].find(index); held != shown[place].end()) {
                const Value& value = values[held->second];
                cell.value = value.text;
                cell.written = row.round != 0 && fresh.contains(index);
                if (cell.written) {
                    cell.thread = value.thread.thread;
                    cell.line = (*launch->sites)[value.site].place.line;
                    cell.step = value.step;
                }
            }
        }
    }
}

void RoundsRecorder::drawArrows(Rounds& rounds, const Write& write) {
    const Value& value = values[write.value];
    const std::optional<uint32_t> own = cellAt(rounds.rows[write.row], elementOf(value).index);
    for (const uint32_t source : own ? sourcesOf(value, mostArrows) : std::vector<uint32_t>()) {
        const ElementRef element = elementOf(values[source]);
        const auto made = writeOfValue.find(source);
        if (made == writeOfValue.end() && values[source].kind == OriginKind::Written) {
            continue;
        }
        // The arrow starts in the lowest row above that still shows the value.
        uint32_t from = made != writeOfValue.end()
                            ? writes[made->second].row
                            : std::ranges::find(rounds.rows, element.array, &RoundRow::array) -
                                  rounds.rows.begin();
        bool isStale = false;
        for (uint32_t row = from + 1; row < write.row && !isStale; ++row) {
            if (rounds.rows[row].array == element.array && rounds.rows[row].round < write.round) {
                isStale = shown[row].at(element.index) != shown[from].at(element.index);
                from = isStale ? from : row;
            }
        }
        const bool races = raced.contains(element);
        const bool unordered = races && std::ranges::any_of(writesTo[element], [&](uint32_t other) {
                                   return writes[other].stage.barriers == write.stage.barriers &&
                                          values[writes[other].value].thread != value.thread;
                               });
        std::vector<Arrow>& arrows = rounds.rows[write.row].cells[*own].arrows;
        if (const auto cell = cellAt(rounds.rows[from], element.index);
            cell && arrows.size() < mostArrows) {
            arrows.emplace_back(from, *cell,
                                (isStale || values[source].kind == OriginKind::Unset) && unordered,
                                unordered);
        }
    }
}

Inquiry::Reply RoundsRecorder::answer() {
    Rounds rounds;
    rounds.block = request.viewedThread.block;
    alignStages();
    makeRows(rounds);
    fillCells(rounds);
    for (const Write& write : writes) {
        drawArrows(rounds, write);
    }
    return rounds;
}

}  // namespace warplens
