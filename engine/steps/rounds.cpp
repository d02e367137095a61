#include "engine/steps/rounds.h"

#include "engine/model/values.h"

#include <algorithm>

namespace warplens {
namespace {

constexpr uint32_t mostRounds = 48;
constexpr size_t mostWrites = 65'536;
constexpr size_t mostCells = 2048;
constexpr size_t mostArrowsToCell = 256;
constexpr size_t mostArrowsInAll = 32 * mostWrites;

std::optional<uint32_t> cellAt(const RoundRow& row, int64_t index) {
    const auto cell = std::ranges::lower_bound(row.cells, index, {}, &RoundCell::index);
    return cell != row.cells.end() && cell->index == index
               ? std::optional<uint32_t>(cell - row.cells.begin())
               : std::nullopt;
}

uint32_t firstRowOf(const Rounds& rounds, uint32_t array) {
    return std::ranges::find(rounds.rows, array, &RoundRow::array) - rounds.rows.begin();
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
    Lineage::flagged(touch, mark);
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

std::vector<uint32_t> RoundsRecorder::makeInputRows(Rounds& rounds) {
    std::vector<uint32_t> strays;
    std::map<uint32_t, uint32_t> firstRounds;
    for (const Write& write : writes) {
        firstRounds.try_emplace(values[write.value].array, write.round);
        for (const uint32_t source : sourcesOf(values[write.value], mostArrows)) {
            const Value& value = values[source];
            if (value.kind == OriginKind::Written) {
                continue;
            }
            const Array& array = arrays.at(value.array);
            const auto first = firstRounds.find(value.array);
            if (Touch{{}, 0, &array, value.offset, 1}.isOutside() && first != firstRounds.end() &&
                first->second < write.round) {
                strays.push_back(source);
                continue;
            }
            const uint32_t row = firstRowOf(rounds, value.array);
            if (row == rounds.rows.size()) {
                rounds.rows.push_back(emptyRow(0, array));
                shown.emplace_back();
            }
            shown[row].try_emplace(elementOf(value).index, source);
        }
    }
    return strays;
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

    const std::vector<uint32_t> strays = makeInputRows(rounds);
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
    for (const uint32_t stray : strays) {
        const ElementRef element = elementOf(values[stray]);
        shown[firstRowOf(rounds, element.array)].try_emplace(element.index, stray);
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
                cell.written = value.kind == OriginKind::Written && fresh.contains(index);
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
    if (!own) {
        return;
    }
    std::vector<uint32_t> sources = sourcesOf(value, mostArrows + 1);
    if (sources.size() > mostArrows) {
        sources.pop_back();
        rounds.cut = true;
    }
    for (const uint32_t source : sources) {
        const ElementRef element = elementOf(values[source]);
        const auto made = writeOfValue.find(source);
        if (made == writeOfValue.end() && values[source].kind == OriginKind::Written) {
            continue;
        }
        // The arrow starts in the lowest row above that still shows the value.
        uint32_t from = made != writeOfValue.end() ? writes[made->second].row
                                                   : firstRowOf(rounds, element.array);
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
            cell && arrows.size() < mostArrows && (from != write.row || cell != own)) {
            arrows.emplace_back(from, *cell,
                                (isStale || values[source].kind == OriginKind::Unset) && unordered,
                                unordered);
        }
    }
}

Inquiry::Reply RoundsRecorder::answer() {
    Rounds rounds;
    rounds.block = request.viewedThread.block;
    mostArrows = std::min(mostArrowsToCell, mostArrowsInAll / std::max<size_t>(writes.size(), 1));
    alignStages();
    makeRows(rounds);
    fillCells(rounds);
    for (const Write& write : writes) {
        drawArrows(rounds, write);
    }
    return rounds;
}

}  // namespace warplens
