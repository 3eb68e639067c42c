#pragma once

#include <stdint.h>

namespace sadx {

/// Ways to write a number.
struct Hex {
    uint32_t value;
    int least_digits = 2;
    const char* prefix = "0x";
};
struct FourDigits {
    uint32_t value;
};

/// A line of plain ASCII, put together from words and numbers. What doesn't fit is dropped.
class Text {
public:
    template <class... Parts> explicit Text(const Parts&... parts) { (add(parts), ...); }

    void add(char letter) {
        if (size_ < sizeof letters_ - 1) {
            letters_[size_++] = letter >= ' ' && letter <= '~' ? letter : '?';
        }
    }

    void add(const char* words) {
        for (; *words != 0; ++words) {
            add(*words);
        }
    }

    void add(bool answer) { add(answer ? "yes" : "no"); }
    void add(uint32_t number) { add_digits(number, 10, 1); }
    void add(FourDigits number) { add_digits(number.value, 10, 4); }

    void add(int32_t number) {
        add(number < 0 ? "-" : "");
        add(number < 0 ? 0U - static_cast<uint32_t>(number) : static_cast<uint32_t>(number));
    }

    void add(Hex number) {
        add(number.prefix);
        add_digits(number.value, 16, number.least_digits);
    }

    [[nodiscard]] const char* c_str() const { return letters_; }
    [[nodiscard]] uint32_t size() const { return size_; }

private:
    void add_digits(uint32_t number, uint32_t base, int least_digits) {
        if (number >= base || least_digits > 1) {
            add_digits(number / base, base, least_digits - 1);
        }
        add("0123456789ABCDEF"[number % base]);
    }

    char letters_[320]{};
    uint32_t size_ = 0;
};

template <class T> [[nodiscard]] Hex address_of(T* pointer) {
    return {reinterpret_cast<uintptr_t>(pointer)};
}

} // namespace sadx
