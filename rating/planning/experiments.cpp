#include "rating/planning/experiments.hpp"

#include <algorithm>
#include <cmath>

namespace hustings::rating::planning {
namespace {

// An item takes about as long as this many responses.
constexpr int item_work = 40;
// A few milliseconds: how often a stop is noticed, and the least that is worth handing to a thread.
constexpr int step_work = 200'000;

std::vector<double> mean_terms(const std::vector<Terms>& experiments) {
  std::vector<double> scores(experiments.size());
  std::ranges::transform(experiments, scores.begin(), &Terms::mean);
  return scores;
}

}  // namespace

Experiments::Experiments(const Scenario& scenario, int responses, std::uint64_t seed)
    : scenario_(scenario),
      responses_(responses),
      seed_(branch(seed, responses)),
      simulator_(
          std::visit([&](const auto& model) { return make_simulator(model, scenario, responses); }, scenario.model)) {}

double Experiments::work_to(int items) const { return static_cast<double>(items - items_) * (item_work + responses_); }

void Experiments::grow_to(int items, Workers& workers, Meter& meter) {
  if (items <= items_) return;
  const std::size_t count = 2 * static_cast<std::size_t>((scenario_.repeats + lanes - 1) / lanes);
  blocks_.resize(count);
  const double work = work_to(items);
  const int items_in_step = step_work / (item_work + responses_);
  const auto blocks_in_task = static_cast<std::size_t>(std::max(1.0, step_work / work));
  workers.for_each((count + blocks_in_task - 1) / blocks_in_task, [&](std::size_t task) {
    const std::size_t begin = task * blocks_in_task;
    const std::size_t end = std::min(count, begin + blocks_in_task);
    for (std::size_t i = begin; i < end; ++i) {
      const std::uint64_t seed = branch(seed_, i);
      if (items_ == 0) blocks_[i] = {.random = LaneRandom(seed), .seed = seed, .null = i % 2 == 1};
      for (int first = items_; first < items; first += items_in_step) {
        workers.check_stop();
        simulator_->add_items(blocks_[i], first, std::min(items, first + items_in_step));
      }
    }
    meter.add(work * static_cast<double>(end - begin) / static_cast<double>(count));
  });
  items_ = items;
}

Cell Experiments::cell(Metric metric) const {
  const auto alternative = terms(metric, false);
  const auto null = mean_terms(terms(metric, true));
  Cell cell = summarise(mean_terms(alternative), null);
  cell.power = power_of_comparison(alternative, null, items_, raters(metric));
  cell.metric = metric;
  cell.items = items_;
  cell.responses = responses_;
  cell.budget = items_ * responses_;
  return cell;
}

std::optional<Raters> Experiments::raters(Metric metric) const {
  const auto* model = std::get_if<RaterModel>(&scenario_.model);
  if (model == nullptr) return std::nullopt;
  const int panels = model->panel_items > 0 ? (items_ + model->panel_items - 1) / model->panel_items : 1;
  // Where one label can tip an item, the jackknife counts that step once for each rater who could have tipped it. The
  // exponent is fitted to simulations, in which it finds 1.9 to 2.5 times the variance at 40 to 80 labels an item.
  const bool tips = metric == Metric::accuracy || metric == Metric::wins;
  return Raters{responses_ * panels, tips ? std::pow(responses_, 0.2) : 1};
}

std::vector<Terms> Experiments::terms(Metric metric, bool null) const {
  const auto metrics = metrics_for(scenario_.numeric());
  const auto position = std::ranges::find(metrics, metric) - metrics.begin();
  const double unit = simulator_->unit(metric);
  std::vector<Terms> all(scenario_.repeats);
  for (std::size_t i = 0; i < all.size(); ++i) {
    const Sums& sums = blocks_[i / lanes * 2 + (null ? 1 : 0)].sums;
    const std::size_t lane = i % lanes;
    all[i] = {sums.values[position][lane] * unit / items_, sums.squares[position].v[lane] * unit * unit / items_,
              sums.least[position].v[lane] * unit};
  }
  return all;
}

}  // namespace hustings::rating::planning
