#include "rating/matchmaking/stopping.hpp"

#include <algorithm>

#include "rating/result.hpp"

namespace hustings::rating {

std::int64_t StoppingRule::looks_by(std::int64_t counted) const {
  return counted < first_look ? 0 : 1 + (counted - first_look) / look_every;
}

bool StoppingRule::is_met_by(const StratumResult& board, const std::vector<std::string>& retired) const {
  const auto& models = board.models;
  if (models.size() < 2 || models.back().component != 0) return false;
  double best = 0;
  double widest = 0;
  for (const ModelResult& model : models) {
    best = std::max(best, model.p_best);
    if (std::ranges::count(retired, model.model) == 0)
      widest = std::max(widest, model.winshare_high - model.winshare_low);
  }
  const double points = 100 * widest / 2 / static_cast<double>(models.size() - 1);
  return (p_best && best >= *p_best) || (margin && points <= *margin);
}

}  // namespace hustings::rating
