#pragma once

#include <string_view>

namespace hustings {

// Openings that ask nothing, alone or strung together. Case, spacing and punctuation are ignored.
inline constexpr std::string_view throwaway_words =
    "hi|hello|hey|hiya|heya|howdy|yo|sup|greetings|hi there|hello there|hey there|hello world|good morning|"
    "good afternoon|good evening|test|testing|this is a test|test message|ok|okay|yes|no|idk|lol|hm|blah|bla|"
    "whatever|nothing|asd|qwe|zxc|abc|abcd|xyz|123|1234|"
    "hola|buenas|buenos días|prueba|bonjour|salut|coucou|hallo|guten tag|moin|olá|oi|bom dia|teste|ciao|hej|hoi|"
    "cześć|merhaba|selam|halo|xin chào|γεια|привет|привіт|здравствуйте|тест|проверка|مرحبا|السلام عليكم|سلام|שלום|"
    "नमस्ते|हेलो|নমস্কার|வணக்கம்|สวัสดี|สวัสดีครับ|สวัสดีค่ะ|ทดสอบ|"
    "你好|您好|嗨|哈喽|在吗|测试|測試|こんにちは|こんばんは|おはよう|やあ|テスト|안녕|안녕하세요|하이|테스트";

// Rows of common keyboards.
inline constexpr std::string_view keyboard_rows =
    "1234567890|qwertyuiop|asdfghjkl|zxcvbnm|azertyuiop|qsdfghjklm|qwertzuiop|йцукенгшщзхъ|фывапролджэ|ячсмитьбю|"
    "ㅁㄴㅇㄹㅎㅗㅓㅏㅣ|ฟหกดเ้่าสว";

// Real words that the rules for mashing would otherwise catch.
inline constexpr std::string_view words_like_mashing = "wert|www";

}  // namespace hustings
