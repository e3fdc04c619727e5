#include "server/cli/commands.hpp"

int main(int argc, char** argv) {
  using namespace hustings::cli;
  return run_command_line(argc, argv, {fit_command()});
}
