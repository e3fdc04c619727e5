#include "server/cli/commands.hpp"

int main(int argc, char** argv) {
  using namespace hustings::cli;
  return run_command_line(argc, argv,
                          {
                              {"Run a study",
                               {demo_command(), init_command(), check_command(), rehearse_command(), serve_command(),
                                transcripts_command()}},
                              {"Look after a server", {admin_command(), backup_command(), restore_command()}},
                              {"Results",
                               {fit_command(), import_command(), annotate_command(), redact_command(), report_command(),
                                export_command(), reproduce_command()}},
                              {"Any file of labels", {cohesion_command(), plan_command(), compare_command()}},
                              {"Prompts", {refine_command(), search_command()}},
                          });
}
