#pragma once

#include "server/services/results/results.hpp"

namespace hustings::api {

Json summary_json(const services::HostedStudy& hosted, const services::Summary& summary);

}  // namespace hustings::api
