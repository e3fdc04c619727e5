#pragma once

#include "server/cli/command.hpp"

namespace hustings::cli {

Command check_command();
Command demo_command();
Command export_command();
Command fit_command();
Command import_command();
Command init_command();
Command rehearse_command();
Command serve_command();

}  // namespace hustings::cli
