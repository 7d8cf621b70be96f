// camber explain: who set each value of a definition.
#include "app/commands.h"

cb_exit_status cb_command_explain(const cb_context *context)
{
    const cb_value *words = &context->arguments->words;
    cb_value question = {0};
    cb_value answer = {0};
    cb_value_set(&question, "id", cb_value_copy(cb_at(words, 0)));
    cb_value_set(&question, "key", cb_value_copy(cb_at(words, 1)));
    bool answered = cb_ask_mods(context, "explain", &question, &answer);
    cb_exit_status status = cb_status_of(context);
    if (cb_has(&answer, "refusal")) {
        status = cb_refuse(context, cb_get_string(&answer, "refusal"));
    } else if (answered && context->arguments->json) {
        cb_value findings = {0};
        cb_value_set(&findings, "keys", cb_value_copy(cb_get(&answer, "keys")));
        cb_print_json(&findings);
        cb_value_free(&findings);
    } else if (answered) {
        cb_print_text(cb_get_string(&answer, "text"));
    }
    cb_value_free(&question);
    cb_value_free(&answer);
    return status;
}
