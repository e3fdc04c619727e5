#include "server/domain/text/redaction.hpp"

#include <string>
#include <vector>

#include <doctest/doctest.h>
#include <rapidcheck.h>

#include "server/domain/text/unicode.hpp"

namespace hustings {
namespace {

std::string redacted(const std::string& text, const Marks& marks = {}) {
  return redact({Turn{.text = text}}, marks)[0].text;
}

std::string redacted_reply(const std::string& message, const std::string& reply, const Marks& marks = {}) {
  Turn turn{.text = message};
  turn.replies[1].text = reply;
  return redact({turn}, marks)[0].replies[1].text;
}

// The numbers are from ranges that are set aside for examples and fiction.
const std::vector<std::pair<std::string, std::string>> personal{
    {"Write to first.last+tag@mail.example.co.uk.", "Write to [email]."},
    {"**some\\_one@example.org**", "**[email]**"},
    {"éloïse@exämple.org, or someone @ example.org", "[email], or [email]"},
    {"我的邮箱是someone@example.org谢谢", "我的邮箱是[email]谢谢"},
    {"ｓｏｍｅｏｎｅ＠ｅｘａｍｐｌｅ．ｏｒｇ", "[email]"},
    {"some\u200bone@exam\u00adple.org", "[email]"},
    {"It is someone [at] example [dot] org", "It is [email]"},
    {"It is some dot one at example dot com", "It is [email]"},
    {"Try someone at gmail.com", "Try [email]"},
    {"See https://example.org/u/1?t=2#top, or [mine](www.example.org/me).", "See [link], or [mine]([link])."},
    {"I am at example.com/in/someone", "I am at [link]"},
    {"Follow @some_one or u/someone.", "Follow [handle] or [handle]."},
    {"From 192.0.2.14 and 2001:db8::8a2e:370:7334", "From [ip] and [ip]"},
    {"+44 (0)20 7946 0958 or +1-202-555-0143", "[phone] or [phone]"},
    {"(202) 555-0143, 202.555.0143 or 555-0143", "[phone], [phone] or [phone]"},
    {"202‑555‑0143", "[phone]"},
    {"Call me on 5550143!", "Call me on [phone]!"},
    {"07700 900123, 07700900123 and 06 39 98 12 34", "[number], [number] and [number]"},
    {"202 555 0143", "[number]"},
    {"2024.2024 07700 900123", "[number]"},
    {"Room 3.5 415 555 2671", "Room [number]"},
    {"٠٧٧٠٠٩٠٠١٢٣", "[number]"},
    {"My passport number is 533380006", "My passport number is [number]"},
    {"```\nto = 'someone@example.org'\n```", "```\nto = '[email]'\n```"},
    {"Card 4242 4242 4242 4242 exp", "Card [card] exp"},
    {"GB33 BUKB 2020 1555 5555 55, sort code 20-20-15", "[account], sort code [account]"},
    {"000-12-3456 and AB 12 34 56 C", "[id] and [id]"},
    {"My id is 5F3A9C0B1D2E4F5A6B7C8D9E.", "My id is [id]."},
    {"key=sk-" + std::string(24, 'x') + " or a1B2c3D4e5F6g7H8i9J0k1", "key=[secret] or [secret]"},
    {"My wifi password is hunter2!", "My wifi password is [secret]!"},
    {"At 221B Baker Street, London NW1 6XE", "At [address], London [postcode]"},
    {"i live at 12 high street, sw1a 1aa", "i live at [address], [postcode]"},
    {"350 5th Avenue, New York, NY 10118", "[address], New York, NY [postcode]"},
    {"Hi, my name is Firstname Lastname and I cook.", "Hi, my name is [name] and I cook."},
    {"some.one at example.ac.uk, someone@gmail,com or someone@gmail", "[email], [email] or [email]"},
    {"07700.900123, 07700  900123 or 202—555—0143", "[number], [number] or [phone]"},
    {"my number is 555 0143; **Phone:** 7946 0958", "my number is [phone]; **Phone:** [phone]"},
    {"My name is Dr. First M. van Last. Or: my name is first last", "My name is [name]. Or: my name is [name]"},
    {"Austin TX 78701 or Austin, Texas 78701", "Austin TX [postcode] or Austin, Texas [postcode]"},
    {"send to 14 example avenue, PO Box 4412, postcode ls62ab", "send to [address], [address], postcode [postcode]"},
    {"insta:@some_one, and my site is example.org", "insta:[handle], and my site is [link]"},
    {"**Date of Birth:** 4 July 1961, password: hunter2", "**Date of Birth:** [date], password: [secret]"},
    {"DOB: 01/02/1980. I was born on 3rd of May 1980.", "DOB: [date]. I was born on [date]."},
};

const std::vector<std::string> harmless{
    "",
    "From 1990-2000, 1914 - 1918 and 2019 2020 2021.",
    "On 2024-01-15 10:30, from 15/01/2024 - 20/01/2024.",
    "Pi is 3.14159265358979, and the range is 0.12345 - 0.67891.",
    "It costs $1,234,567.89, or 1 000 000 000, or 2000000000.",
    "Sort 5 3 8 1 9 2 7 4 6 and 10 20 30 40 50.",
    "Write 500-1000 words at 180-200 C.",
    "Use Node.js/Express 4.18.2 with std::vector<int> and a[1::2].",
    "convert_utf8_to_utf16_buffer(x) and Llama-3.1-70B-Instruct-Turbo",
    "Look at example.com at 5, as 3 apples @ 50p.",
    "Bake for 20 minutes in 2 large tins, on a4 2nd class, with B12 5mg.",
    "@property @Override @app.route('/') @types/node, X @ self.weights, u/cos(x), logo@2x.png",
    "Bind to 127.0.0.1 or 192.168.0.1, with max = 2147483647.",
    "The Vikings (793-1066), 800-1250 words, £45000-55000, 100 200 300 400, ISBN 978-0-14-103614-4",
    "Look at the dot com bubble, the 2024 Supreme Court, and an M2 8GB laptop.",
    "My name is not important, and my password is not working.",
    "Is 982451653 prime? What is 123456789 * 987654321, or 1700000123 as a date, or 0110100101 in decimal?",
    "Commit 9fceb02d0ae598e95dc970b74767f19372d61af8 has the sum d41d8cd98f00b204e9800998ecf8427e.",
    "```py\n@retry_twice\nget('https://api.example.org/v1', id='123e4567-e89b-12d3-a456-426614174000')\n```",
    "Why does `ping 203.0.113.7` fail under `@my_decorator`?",
    "Καλημέρα, 你好, مرحبا 👍🏽 “quoted” – dash",
};

TEST_CASE("redaction takes out what rules can recognise, in any script") {
  for (const auto& [text, expected] : personal) CHECK_EQ(redacted(text), expected);
}

TEST_CASE("redaction leaves dates, amounts, code and other text alone") {
  for (const auto& text : harmless) CHECK_EQ(redacted(text), text);
}

TEST_CASE("redaction counts by marker") {
  Redactions counts{{"[email]", 1}};
  count_markers(redact({Turn{.text = "a@example.org, b@example.org, +1 202 555 0143"}}, {}), counts);
  CHECK(counts == Redactions{{"[email]", 3}, {"[phone]", 1}});
}

TEST_CASE("a reply loses what echoes a message, and keeps its own numbers and links") {
  const std::string own = "The code is 012345678901, or see https://example.org/help.";
  CHECK_EQ(redacted_reply("Who can help?", own), own);
  CHECK_EQ(redacted_reply("Mine is www.example.org/me", "See www.example.org/me or www.example.org/help"),
           "See [link] or www.example.org/help");
  CHECK_EQ(redacted_reply("I am on 07700900123", "You gave +44 7700 900123."), "You gave [phone].");
  CHECK_EQ(redacted_reply("My name is First Last.", "Hello, First!"), "Hello, [name]!");
}

TEST_CASE("a marked detail goes however it is spelt, whole or in part, but not from inside another word") {
  const Marks marks{{"will ash", "[name]"}, {"Elm Road Bakery", "[organisation]"}, {"北京大学", "[organisation]"}};
  CHECK_EQ(redacted("i am will ash, of Elm Road Bakery", marks), "i am [name], of [organisation]");
  CHECK_EQ(redacted_reply("", "Dear **WILL** Ash, the ELM-ROAD bakery washes ash.", marks),
           "Dear **[name], the [organisation] washes [name].");
  CHECK_EQ(redacted_reply("", "Elm is a bakery. Elmo is not.", marks), "[organisation] is a bakery. Elmo is not.");
  CHECK_EQ(redacted("Hi Jo, Mr Wu and orla. 小明你好",
                    {{"Mr Jo Wu", "[name]"}, {"Orla Fenn", "[name]"}, {"王小明", "[name]"}}),
           "Hi [name], Mr [name] and [name]. [name]你好");
  CHECK_EQ(redacted("我在北京大学读书", marks), "我在[organisation]读书");
}

TEST_CASE("redaction finds an email or phone number among any other text, and keeps the text valid") {
  const auto piece =
      rc::gen::element<std::string>("a", "7", " ", ".", "-", "@", "é", "中", "\u200b", "\n", "(", "+", "2024");
  const auto noise = rc::gen::map(rc::gen::container<std::vector<std::string>>(piece), [](const auto& pieces) {
    std::string text;
    for (const auto& each : pieces) text += each;
    return text;
  });
  CHECK(rc::check([&] {
    const std::string result = redacted(*noise + " someone@example.org " + *noise + " 07700 900123 " + *noise);
    RC_ASSERT(is_utf8(result));
    RC_ASSERT(result.find("someone") == std::string::npos && result.find("900123") == std::string::npos);
  }));
}

TEST_CASE("redaction reaches the end of a reply of the greatest size, whatever fills it") {
  for (const std::string filler : {"a", "1 ", "a@", "a.", " at ", "1-"}) {
    std::string text;
    while (text.size() < 256 << 10) text += filler;
    CHECK(redacted(text + "\nsomeone@example.org").ends_with("\n[email]"));
  }
}

}  // namespace
}  // namespace hustings
