#include "engine/emulator/device_printf.h"

#include <cstdio>
#include <cstring>

namespace warplens {
namespace {

class Formatter {
public:
    explicit Formatter(std::string_view packed) : arguments(packed) {}

    template <typename T> T take() {
        T value{};
        used = (used + sizeof value - 1) / sizeof value * sizeof value;
        if (used + sizeof value <= arguments.size()) {
            std::memcpy(static_cast<void*>(&value), arguments.data() + used, sizeof value);
        }
        used += sizeof value;
        ++printed.arguments;
        return value;
    }

    template <typename T> void append(const std::string& specification, T value) {
        const int length = std::snprintf(nullptr, 0, specification.c_str(), value);
        if (length > 0) {
            std::string text(length, '\0');
            std::snprintf(text.data(), text.size() + 1, specification.c_str(), value);
            printed.text += text;
        }
    }

    Printed printed;

private:
    std::string_view arguments;
    size_t used = 0;
};

}  // namespace

Printed devicePrintf(std::string_view format, std::string_view arguments,
                     const std::function<std::string_view(uint64_t)>& textAt) {
    Formatter out(arguments);
    while (true) {
        const size_t start = format.find('%');
        const size_t end = start == std::string_view::npos
                               ? start
                               : format.find_first_not_of("-+ #0123456789.*hlzjtL", start + 1);
        if (end == std::string_view::npos) {
            out.printed.text += format;
            return out.printed;
        }
        out.printed.text += format.substr(0, start);
        std::string specification;
        std::string shortening;
        bool isLong = false;
        for (const char letter : format.substr(start, end - start)) {
            if (letter == '*') {
                specification += std::to_string(out.take<int32_t>());
            } else if (letter == 'h') {
                shortening = shortening.empty() ? "h" : "hh";
            } else if (std::strchr("lzjtL", letter) != nullptr) {
                isLong = true;
            } else {
                specification += letter;
            }
        }
        const char conversion = format[end];
        const bool isInteger = std::strchr("diouxX", conversion) != nullptr;
        if (isInteger && isLong) {
            out.append(specification + "ll" + conversion, out.take<long long>());
        } else if (isInteger || conversion == 'c') {
            out.append(specification + shortening + conversion, out.take<int32_t>());
        } else if (std::strchr("fFeEgGaA", conversion) != nullptr) {
            out.append(specification + conversion, out.take<double>());
        } else if (conversion == 'p') {
            out.append(specification + conversion, out.take<void*>());
        } else if (conversion == 's') {
            out.append(specification + conversion,
                       std::string(textAt(out.take<uint64_t>())).c_str());
        } else {
            out.printed.text += conversion == '%' ? "%" : format.substr(start, end + 1 - start);
        }
        format.remove_prefix(end + 1);
    }
}

}  // namespace warplens
