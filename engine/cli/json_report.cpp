#include "engine/cli/json_report.h"

#include "engine/checks/naming.h"

#include <nlohmann/json.hpp>

namespace warplens {
namespace {

using Json = nlohmann::ordered_json;

Json toJson(const Finding& finding) {
    Json json{{"kind", finding.kind},
              {"severity", severityName(finding.severity)},
              {"file", finding.file},
              {"line", finding.line},
              {"column", finding.column},
              {"related_lines", finding.relatedLines},
              {"count", finding.count},
              {"message", finding.message},
              {"explanation", finding.explanation}};
    if (!finding.guess.empty()) {
        json["guess"] = finding.guess;
    }
    if (!finding.deniedPath.empty()) {
        json["denied_path"] = finding.deniedPath;
    }
    return json;
}

Json extent(Dim3 size) {
    return Json::array({size.x, size.y, size.z});
}

Json toJson(const SweepPoint& point) {
    Json json{{"block", extent(point.shape.block)},
              {"milliseconds", point.milliseconds},
              {"occupancy", point.occupancy}};
    return json;
}

Json toJson(const TrialBuild& build) {
    Json outcomes = Json::array();
    for (const TrialOutcome& outcome : build.outcomes) {
        uint64_t differing = 0;
        for (const TrialValues& values : outcome.arrays) {
            differing += values.differing;
        }
        outcomes.push_back({{"count", outcome.count}, {"differing_elements", differing}});
    }
    Json json{{"optimised", build.optimised},       {"runs", build.runs},
              {"distinct", build.distinct},         {"outcomes", outcomes},
              {"milliseconds", build.milliseconds}, {"registers", build.registers}};
    return json;
}

Json toJson(const Launch& launch) {
    Json json{{"kernel", launch.kernel},
              {"line", launch.line},
              {"grid", extent(launch.shape.grid)},
              {"block", extent(launch.shape.block)},
              {"shared_bytes", launch.shape.sharedBytes},
              {"ran", launch.ran},
              {"milliseconds", launch.milliseconds}};
    return json;
}

template <typename Item> Json toJson(const std::vector<Item>& items) {
    Json list = Json::array();
    for (const Item& item : items) {
        list.push_back(toJson(item));
    }
    return list;
}

}  // namespace

std::string jsonReport(const Report& report, const std::optional<Trial>& trial) {
    static constexpr std::array statuses{"running", "finished", "compile-error", "bad-usage",
                                         "crashed", "stopped",  "unsupported"};
    Json json{{"format", 1},
              {"device", report.card.empty() ? "emulator" : report.card},
              {"status", statuses.at(static_cast<size_t>(report.status))},
              {"reason", report.reason},
              {"exit_code", report.exitCode},
              {"findings", toJson(report.findings)},
              {"launches", toJson(report.launches)},
              {"launch_count", report.launchCount},
              {"written_files", report.writtenFiles},
              {"written_to", report.scratchFolder}};
    for (const ValueCheck& check : report.valueChecks) {
        json["value_checks"].push_back({{"array", check.array},
                                        {"source", check.source},
                                        {"compared", check.compared},
                                        {"differing", check.differing}});
    }
    if (trial) {
        json["trial"] = {{"builds", toJson(trial->builds)},
                         {"sweep", toJson(trial->sweep)},
                         {"problem", trial->problem}};
    }
    return json.dump(2, ' ', false, Json::error_handler_t::replace) + "\n";
}

}  // namespace warplens
