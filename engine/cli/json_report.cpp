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
    return json;
}

Json toJson(const Launch& launch) {
    const auto extent = [](Dim3 size) { return Json::array({size.x, size.y, size.z}); };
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

std::string jsonReport(const Report& report) {
    static constexpr std::array statuses{"running", "finished", "compile-error", "bad-usage",
                                         "crashed", "stopped",  "unsupported"};
    const Json json{{"format", 1},
                    {"status", statuses.at(static_cast<size_t>(report.status))},
                    {"reason", report.reason},
                    {"exit_code", report.exitCode},
                    {"findings", toJson(report.findings)},
                    {"launches", toJson(report.launches)},
                    {"launch_count", report.launchCount}};
    return json.dump(2, ' ', false, Json::error_handler_t::replace) + "\n";
}

}  // namespace warplens
