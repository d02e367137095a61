#include "gui/state/run_result.h"

#include <algorithm>

namespace warplens {

void RunResult::gather(wire::BodyUnion& body) {
    constexpr size_t longestOutput = size_t{1} << 20;
    if (Outline* compiled = body.AsOutline()) {
        outline = share(*compiled);
    } else if (LoneSetup* lone = body.AsLoneSetup()) {
        setup = share(*lone);
    } else if (const Output* printed = body.AsOutput()) {
        output += printed->text;
        output.erase(0, output.size() - std::min(output.size(), longestOutput));
    } else if (Picture* picture = body.AsPicture()) {
        scene = std::make_shared<const Scene>(std::move(*picture));
    } else if (Report* latest = body.AsReport()) {
        report = share(*latest);
    } else if (Trial* tried = body.AsTrial()) {
        trial = share(*tried);
    } else if (HostStory* told = body.AsHostStory()) {
        host = share(*told);
    }
}

}  // namespace warplens
