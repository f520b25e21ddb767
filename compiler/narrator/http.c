/* A model behind a chat-completions endpoint. libcurl brings some thirty libraries with it, which
 * would cost every start of ggc several milliseconds, so it is loaded only here. */
#include <curl/curl.h>
#include <dlfcn.h>

#include "base/json.h"
#include "ggrt/context.h"
#include "ggrt/operations.h"
#include "narrator/model.h"

#define CURL_FUNCTIONS(X)                                                                          \
    X(global_init)                                                                                 \
    X(easy_init)                                                                                   \
    X(easy_setopt)                                                                                 \
    X(easy_perform)                                                                                \
    X(easy_getinfo) X(easy_strerror) X(easy_cleanup) X(slist_append) X(slist_free_all)

static struct {
#define POINTER(name) __typeof__(curl_##name) *name; // NOLINT(bugprone-macro-parentheses)
    CURL_FUNCTIONS(POINTER)
#undef POINTER
} curl;

static const char *load_curl(Arena *arena) {
    void *library = dlopen("libcurl.so.4", RTLD_NOW);
    bool found = library != NULL;
#define FIND(name) found = found && (*(void **)&curl.name = dlsym(library, "curl_" #name));
    CURL_FUNCTIONS(FIND)
#undef FIND
    if (!found) return arena_format(arena, "cannot load libcurl: %s", dlerror());
    return curl.global_init(CURL_GLOBAL_DEFAULT) ? "cannot start libcurl" : NULL;
}

static void close_connections(Asker *askers, size_t count) {
    for (size_t i = 0; i < count; i++) curl.easy_cleanup(askers[i].connection);
}

typedef struct Exchange {
    ggrt_context *values;
    const char *request;
    Out response;
    long status;
    curl_off_t retry_after;
} Exchange;

static ggrt_value text_value(ggrt_context *values, const char *text) {
    return text ? ggrt_string(values, text, strlen(text)) : ggrt_none();
}

static ggrt_value chat_message(ggrt_context *values, const char *role, const char *content) {
    static const char *const keys[] = {"role", "content"};
    const ggrt_value fields[] = {text_value(values, role), text_value(values, content)};
    return ggrt_record(values, keys, fields, 2);
}

/* It sets no length or temperature unasked, since services disagree on which they take. */
static void write_request(Exchange *exchange, Asker *asker, const char *prompt) {
    static const char *const keys[] = {"model", "messages", "stream"};
    ggrt_context *values = exchange->values;
    const ggrt_value messages[] = {chat_message(values, "system", asker->instructions),
                                   chat_message(values, "user", prompt)};
    const ggrt_value fields[] = {text_value(values, asker->settings->model),
                                 ggrt_list(values, messages, 2), ggrt_bool(false)};
    ggrt_value request = ggrt_record(values, keys, fields, 3);
    if (asker->settings->sampling.kind == GGRT_RECORD)
        request = ggrt_extend(values, asker->settings->sampling, request, 0);
    exchange->request = json_of_value(&asker->arena, request);
}

static size_t receive(char *bytes, size_t size, size_t count, void *user) {
    Exchange *exchange = user;
    if (exchange->response.length + size * count > LONGEST_REPLY) return 0;
    out_bytes(&exchange->response, bytes, size * count);
    return size * count;
}

/* Redirects are not followed, so the key goes only where the user sent it. */
static CURLcode post(Exchange *exchange, Asker *asker) {
    const NarratorSettings *settings = asker->settings;
    CURL *handle = asker->connection;
    struct curl_slist *headers = curl.slist_append(NULL, "Content-Type: application/json");
    if (!headers) return CURLE_OUT_OF_MEMORY;
    curl.slist_append(headers, "Expect:");
    if (settings->key)
        curl.slist_append(headers,
                          arena_format(&asker->arena, "Authorization: Bearer %s", settings->key));
    curl.easy_setopt(handle, CURLOPT_URL, settings->url);
    curl.easy_setopt(handle, CURLOPT_HTTPHEADER, headers);
    curl.easy_setopt(handle, CURLOPT_USERAGENT, "ggc/" GGC_VERSION);
    curl.easy_setopt(handle, CURLOPT_POSTFIELDS, exchange->request);
    curl.easy_setopt(handle, CURLOPT_WRITEFUNCTION, receive);
    curl.easy_setopt(handle, CURLOPT_WRITEDATA, exchange);
    curl.easy_setopt(handle, CURLOPT_TIMEOUT_MS, settings->timeout_ms);
    curl.easy_setopt(handle, CURLOPT_NOSIGNAL, 1L);
    const CURLcode code = curl.easy_perform(handle);
    curl.easy_getinfo(handle, CURLINFO_RESPONSE_CODE, &exchange->status);
    curl.easy_getinfo(handle, CURLINFO_RETRY_AFTER, &exchange->retry_after);
    curl.slist_free_all(headers);
    return code;
}

static Attempt failure(Outcome outcome, const char *cause) {
    return (Attempt){.outcome = outcome, .text = cause};
}

static Attempt read_refusal(Arena *arena, const Exchange *exchange, ggrt_value body) {
    const long status = exchange->status;
    const ggrt_value error = ggrt_member(body, "error");
    const char *message =
        ggrt_text(error.kind == GGRT_STRING ? error : ggrt_member(error, "message"), NULL);
    const bool passes = status == 408 || status == 409 || status == 429 || status >= 500;
    const bool is_about_prompt = status == 400 || status == 413 || status == 422;
    Attempt attempt = failure(passes            ? OUTCOME_RETRY
                              : is_about_prompt ? OUTCOME_REFUSED
                                                : OUTCOME_HOPELESS,
                              arena_format(arena, "the server answered %ld%s%s%s", status,
                                           status == 401 ? " (is " KEY_VARIABLE " right?)" : "",
                                           message ? ": " : "", message ? message : ""));
    attempt.wait_ms = 1000 * (long)(exchange->retry_after < 3600 ? exchange->retry_after : 3600);
    return attempt;
}

static Attempt read_response(Arena *arena, const Exchange *exchange) {
    const ggrt_value body = parse_json(exchange->values, out_text(&exchange->response));
    if (exchange->status != 200) return read_refusal(arena, exchange, body);
    const ggrt_value choices = ggrt_member(body, "choices"), choice = *ggrt_value_item(&choices, 0);
    const char *finish = ggrt_field_text(&choice, "finish_reason");
    size_t length;
    const char *text = ggrt_text(ggrt_member(ggrt_member(choice, "message"), "content"), &length);
    if (finish && (!strcmp(finish, "length") || !strcmp(finish, "content_filter")))
        return failure(OUTCOME_REFUSED,
                       arena_format(arena, "the reply was cut short (%s)", finish));
    if (!text) return failure(OUTCOME_RETRY, "the server's answer is not a chat completion");
    const char *model = ggrt_field_text(&body, "model");
    const Usage usage = {model ? copy_of_text(arena, model) : NULL,
                         ggrt_field_number(ggrt_value_field(&body, "usage"), "total_tokens", 0)};
    return (Attempt){.outcome = OUTCOME_REPLY,
                     .text = arena_text(arena, text, length),
                     .length = length,
                     .usage = usage};
}

static Attempt converse(Exchange *exchange, Asker *asker, const char *prompt) {
    write_request(exchange, asker, prompt);
    if (ggrt_failed(exchange->values))
        return failure(OUTCOME_HOPELESS, "the request cannot be written as JSON");
    const CURLcode code = post(exchange, asker);
    if (code == CURLE_OK) return read_response(&asker->arena, exchange);
    if (code == CURLE_WRITE_ERROR) return failure(OUTCOME_REFUSED, "the reply is over 1 MiB");
    const bool lasts = code == CURLE_URL_MALFORMAT || code == CURLE_PEER_FAILED_VERIFICATION;
    return failure(lasts ? OUTCOME_HOPELESS : OUTCOME_RETRY, curl.easy_strerror(code));
}

static Attempt ask_server(Asker *asker, const char *prompt) {
    Exchange exchange = {.values = ggrt_new(NULL, NULL), .response.arena = &asker->arena};
    if (!asker->connection) asker->connection = curl.easy_init();
    const Attempt attempt = exchange.values && asker->connection
                                ? converse(&exchange, asker, prompt)
                                : failure(OUTCOME_HOPELESS, "out of memory");
    ggrt_free(exchange.values);
    return attempt;
}

const Transport HTTP_TRANSPORT = {load_curl, ask_server, close_connections};
