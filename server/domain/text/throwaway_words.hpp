#pragma once

#include <string_view>

// Words that ask nothing, alone or strung together. Case, spacing and punctuation are ignored.
namespace hustings::throwaway_words {

inline constexpr std::string_view greetings =
    "hi|hello|hlo|helo|hey|hiya|heya|howdy|yo|sup|greetings|hi there|hello there|hey there|good morning|good afternoon|"
    "good evening|hola|buenas|buenos días|buenas tardes|bonjour|salut|coucou|hallo|guten tag|guten morgen|moin|servus|"
    "olá|oi|bom dia|ciao|hej|hoi|cześć|merhaba|selam|halo|xin chào|γεια|привет|привіт|здравствуйте|добрый день|مرحبا|"
    "السلام عليكم|سلام|اهلا|هلا|שלום|नमस्ते|हेलो|namaste|নমস্কার|வணக்கம்|สวัสดี|สวัสดีครับ|สวัสดีค่ะ|你好|您好|嗨|哈喽|在吗|"
    "こんにちは|どうも|こんばんは|おはよう|やあ|안녕|안녕하세요|하이";

// What people type to see that a box works.
inline constexpr std::string_view tests =
    "test|testing|this is a test|test message|hello world|blah|bla|abc|abcd|xyz|123|1234|prueba|probando|"
    "teste|тест|проверка|бла|تجربة|اختبار|टेस्ट|ทดสอบ|测试|测试一下|測試|テスト|てすと|테스트";

// They acknowledge a reply, and neither answer nor steer it.
inline constexpr std::string_view fillers =
    "ok|okay|k|lol|hm|whatever|nice|cool|good|great|fine|wow|vale|bien|bueno|genial|gut|aha|passt|super|toll|egal|ок|"
    "окей|лол|"
    "ясно|понятно|"
    "норм|пон|хорошо|класс|угу|ага|ладно|تمام|طيب|حلو|ماشي|جميل|اوك|حسنا|ठीक "
    "है|ठीक|अच्छा|ओके|acha|thik|theek|随便|accha|嗯|哦|好的|不错|还行|いいね|了解|へー|ふーん|なるほど|おけ|오케이";

// They may answer a question, so they are throwaway only as an opening.
inline constexpr std::string_view answers =
    "yes|no|idk|nothing|anything|yeah|nada|lo que sea|no sé|nichts|keine ahnung|ничего|не знаю|اي كلام|kuch bhi|kuch "
    "nahi|कुछ भी|不知道|なんでもいい|sí|ja|nein|да|нет|نعم|لا|हाँ|नहीं|好|はい|いいえ|うん|네";

// Rows of common keyboards, and of the kana table.
inline constexpr std::string_view keyboard_rows =
    "qwertyuiop|asdfghjkl|zxcvbnm|azertyuiop|qsdfghjklm|qwertzuiop|asdfghjklñ|asdfghjklöä|yxcvbnm|йцукенгшщзхъ|"
    "фывапролджэ|ячсмитьбю|ضصثقفغعهخحج|شسيبلاتنمكط|ㅁㄴㅇㄹㅎㅗㅓㅏㅣ|ฟหกดเ้่าสว|あいうえおかきくけこ|"
    "あかさたなはまやらわ";

// What a Chinese input method makes of the home row.
inline constexpr std::string_view converted_mashing = "啊手动阀|撒旦发|阿斯顿发|啊实打实|阿斯蒂芬|快捷键快捷键";

// Held down, each of the first makes a murmur or a laugh. Laughter is spelt with the second.
inline constexpr std::u32string_view murmuring = U"hkmwzхмه哈呵嘿嗯\u110F\u1112";
inline constexpr std::u32string_view laughing = U"hkmwzajeioхмаеиهاह\u093E\u0940哈呵嘿嗯\u110F\u1112";

// Real words that run along a row.
inline constexpr std::string_view like_mashing = "wert|trew|www|ертв|ложь|прол|пара|نتال|بلات|يبلا|البي";

}  // namespace hustings::throwaway_words
