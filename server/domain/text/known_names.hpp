#pragma once

#include <string_view>

// Model families and makers that a reply may claim, whatever the roster. Case is ignored unless noted.
namespace hustings::known_names {

inline constexpr std::string_view distinctive =
    "ChatGPT|Chat GPT|GPT|InstructGPT|OpenAI|Claude|Anthropic|Google|DeepMind|LaMDA|Microsoft|Mixtral|Codestral|"
    "Ministral|Le Chat|DeepSeek|Qwen|QwQ|Tongyi|Qianwen|Alibaba|xAI|x.AI|SmolLM|Hugging Face|HuggingFace|Nvidia|"
    "Nemotron|IBM|Baidu|Zhipu|Z.ai|GLM|ChatGLM|Kimi|Tencent|Hunyuan|ByteDance|Doubao|01.AI|AI21|AI2|Allen Institute|"
    "OLMo|EleutherAI|Databricks|DBRX|LMSYS|WizardLM|TinyLlama|StableLM|Stability AI|Nous Research|OpenAssistant|"
    "Technology Innovation Institute|Facebook|Yandex|YandexGPT|GigaChat|Sber|Naver|HyperCLOVA|EXAONE|InternLM|"
    "通义千问|通義千問|通义|千问|阿里云|阿里巴巴|深度求索|文心一言|百度|智谱|智谱清言|月之暗面|豆包|字节跳动|腾讯|"
    "混元|零一万物|谷歌|微软|クロード|ジェミニ|グーグル|アンソロピック|チャットGPT|オープンAI|"
    "클로드|제미나이|구글|앤트로픽|챗GPT|오픈AI|네이버|Клод|Гугл|Яндекс|Яндексом|Сбер|Сбером";

// Also everyday words: names only with a capital letter or a version number.
inline constexpr std::string_view everyday =
    "Gemini|Bard|PaLM|Llama|Meta|Mistral|Grok|Cohere|Command|Phi|Copilot|Bing|Amazon|Titan|Granite|"
    "Falcon|Moonshot|MiniMax|Jamba|Vicuna|Alpaca|Perplexity|Inflection|Apple|Open AI|o1|o3|o4";

// Also people's names, as in a drafted letter: models' only with a version, or if one is on the roster.
inline constexpr std::string_view given_names = "Gemma|Aya|Nova|Yi|Ernie|Zephyr|Hermes";

// People and things that start like a model's name.
inline constexpr std::string_view namesakes =
    "Claude Monet|Claude Debussy|Claude Shannon|Claude Bernard|Claude Lévi-Strauss|Claude Frollo|Claude Lorrain|"
    "Gemini programme|Gemini program|Phi Beta Kappa|Nova Scotia|Amazon River|Amazon rainforest|anthropic principle";

// What may follow a family's name as part of it.
inline constexpr std::string_view version_words =
    "opus|sonnet|haiku|pro|flash|ultra|nano|mini|lite|turbo|instruct|instant|chat|preview|latest|plus|max|small|"
    "medium|large|nemo|scout|maverick|coder|reasoner|thinking|oss|omni|r|ai|cloud|labs|research|inc|group";

}  // namespace hustings::known_names
