#include "gui/lessons/pinning.h"

namespace warplens {

RunSettings withSizes(RunSettings settings, const LoneSetup& setup) {
    settings.grid = setup.shape.grid;
    settings.block = setup.shape.block;
    for (const Argument& argument : setup.arguments) {
        if (!argument.isArray && !argument.value.empty()) {
            settings.scalars.try_emplace(argument.name, argument.value);
        }
    }
    return settings;
}

RunSettings withWholeSetup(RunSettings settings, const LoneSetup& setup) {
    settings.sharedBytes = setup.shape.sharedBytes;
    for (const Argument& argument : setup.arguments) {
        if (argument.isArray) {
            ArrayChoice& array = settings.arrays[argument.name];
            array.count = argument.count;
            array.length.clear();
            if (array.fill == Fill::Automatic) {
                array.fill = argument.fill;
                array.contents = argument.contents;
            }
        }
    }
    return withSizes(std::move(settings), setup);
}

}  // namespace warplens
