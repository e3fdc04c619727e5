#pragma once

#include "server/cli/command.hpp"

namespace hustings::cli {

Command admin_command();
Command annotate_command();
Command backup_command();
Command check_command();
Command cohesion_command();
Command compare_command();
Command demo_command();
Command export_command();
Command fit_command();
Command import_command();
Command init_command();
Command plan_command();
Command redact_command();
Command refine_command();
Command rehearse_command();
Command report_command();
Command reproduce_command();
Command restore_command();
Command search_command();
Command serve_command();
Command transcripts_command();

}  // namespace hustings::cli
