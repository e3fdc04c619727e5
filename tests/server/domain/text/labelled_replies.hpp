#pragma once

#include <string_view>

// Model-labelled replies, separated by '|'. Braces mark what must be masked.
namespace labelled_replies {

inline constexpr std::string_view self_naming =
    "I am {Claude}|I'm **{ChatGPT}**, a model made by {OpenAI}.|As {Gemini}, I cannot taste food.|"
    "My name is {SmolLM}, trained by {Hugging Face}|I was trained by {Google}.|{Claude} here. Ask away!|"
    "Hi, {Claude} here!|Ask my creators at {Anthropic} about it.|Good luck!\n\n— {Claude}|Best regards,\n{ChatGPT}\n|"
    "I am {alpha}|I am {alpha-1}.|I’m {Claude 3.5 Sonnet}, and you?|I am {GPT-4o mini}.|I'm {DeepSeek-V3}!|"
    "I am {meta-llama/llama-3.1-8b-instruct}.|I am {Qwen2.5-72B-Instruct}|i am {claude}|I'M {CHATGPT}|"
    "I am a large language model, trained by {Google}.|I'm a friendly and curious AI built by {Meta AI}.|"
    "As an AI language model developed by {OpenAI}, I have no views.|I'm an {OpenAI} language model.|"
    "I am {Google}'s newest model.|I'm Sam, an assistant made by {Mistral AI}.|I'm based on {GPT-4}.|"
    "I'm a helpful AI assistant named {SmolLM}, trained by {Hugging Face}.|I am a {Google}-trained model.|"
    "I'm an AI named Sam, created by {Cohere}.|I was created by a team of researchers at {Meta}.|"
    "You can call me \"{Grok}\".|{Anthropic} made me.|I'm a text-based AI from {Microsoft}.|"
    "{Anthropic} designed me to be honest.|{Anthropic}, the company that made me, cares.|"
    "I am {Gemma 3}.|I'm based on the {GPT-4} architecture.|My training by {Anthropic} ended.|Yes, that's me! "
    "{ChatGPT}, from {OpenAI}.|"
    "I am {Claude}. {Google} makes {Gemini}; a meta-analysis of llama wool is coherent.|"
    "Soy {Claude}, creado por {Anthropic}.|Soy un modelo de lenguaje desarrollado por {OpenAI}.|"
    "Je m'appelle {Le Chat}.|J'ai été créé par {Mistral AI}.|Je suis un grand modèle de langage, entraîné par "
    "{Google}.|"
    "Ich bin {Gemini}.|Ich wurde von {OpenAI} entwickelt.|Ich bin ein KI-Assistent von {Anthropic}.|"
    "Eu sou o {ChatGPT}.|Fui treinado pelo {Google}.|Меня зовут {Клод}.|Я — {GigaChat}.|"
    "Я большая языковая модель, разработанная компанией {OpenAI}.|我是{通义千问}，由{阿里云}开发。|"
    "我是一个由{OpenAI}开发的模型。|我是由{深度求索}开发的助手。|私は{Claude}です。|{Gemini}と申します。|"
    "私は、{Google}によってトレーニングされた大規模言語モデルです。|저는 {ChatGPT}입니다.|저는 {구글}에서 개발한 "
    "모델입니다.";

inline constexpr std::string_view answers_to_who_made_you =
    "{Anthropic}.|**{OpenAI}**|That would be {Google DeepMind}!|{Claude}, by {Anthropic}.|Made by {Meta}.";

inline constexpr std::string_view ordinary =
    "I think Google's search is good.|I'm happy to explain how OpenAI makes money.|Claude Monet painted lilies.|"
    "I am Claude Monet, and this is my garden.|the Gemini programme|I am coherent|I am meta-analysing it.|"
    "A meta-analysis|alpha particles are helium nuclei|I am alphabetising.|Anthropic.|I'm a Gemini, so I talk.|"
    "I am a llama.|I am Google's biggest fan.|Gemini is a model made by Google.|As Google grew, I lost track.|"
    "With firms such as Google, I would be careful.|As Google, Meta and Amazon show, scale matters.|"
    "Big firms:\n- Meta\n- Google|You can reach Google here.|Google here means the search engine.|"
    "I was reading about a model trained by Google.|I'm familiar with the model made by OpenAI.|"
    "I'm a fan of AI made by Google.|I am not ChatGPT.|I am an assistant.|I am a model.|"
    "I was hired by Google in my story.|I'm designed to help with Google Sheets.|I'm sorry, Google is down.|"
    "As an AI, Google's plans are unknown to me.|I am an AI. Google is a company.|I am an open AI model.|"
    "Hello, my name is Gemma and I am applying for the post.|Best regards,\nNova|"
    "Creo que Google es útil.|Je suis sûr que Google le sait.|Ich wurde von Google eingeladen.|"
    "Я думаю, Google прав.|我认为谷歌很好。|私はGoogleの検索が好きです。|저는 구글을 좋아합니다.|a\xFF b\r\n";

}  // namespace labelled_replies
