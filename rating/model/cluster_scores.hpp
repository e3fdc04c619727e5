#pragma once

#include <span>
#include <utility>
#include <vector>

#include "rating/model/pooled_fit.hpp"
#include "rating/numerics/exact_sums.hpp"

namespace hustings::rating {

// The summed scores and information of one cluster of votes, such as a person's, for the models that it has.
class ClusterScores {
 public:
  explicit ClusterScores(const PooledScores& pooled, VoteWeights weights = {})
      : scores(pooled.laplacian.rows()),
        information(scores.size()),
        pooled_(pooled),
        weights_(std::move(weights)),
        seen_(scores.size() + 1) {}

  // Forgets the last cluster.
  void sum(std::span<const Ballot> ballots) {
    for (const int model : models) scores[model] = information[model] = 0;
    std::size_t count = 0;
    for (const Ballot& ballot : ballots) {
      const Entry& entry = pooled_.entry(ballot);
      const double score = ballot.count * on_grid(weights_.of(entry) * pooled_.score(ballot));
      const double amount = ballot.count * pooled_.information(ballot);
      scores[entry.a] += score;
      scores[entry.b] -= score;
      for (const int model : {entry.a, entry.b}) {
        seen_[count] = model;
        count += information[model] == 0;
        information[model] += amount;
      }
    }
    models = std::span(seen_).first(count);
  }

  // Sums each vote as a cluster of its own, and calls visit(how many such votes the ballot has).
  template <class Visit>
  void for_each_single(std::span<const Ballot> ballots, Visit visit) {
    for (Ballot ballot : ballots) {
      const double times = std::exchange(ballot.count, 1);
      sum({&ballot, 1});
      visit(times);
    }
  }

  // Sums each person's votes and calls visit(how many people have these sums). A vote of nobody is a person's.
  template <class Visit>
  void for_each_person(const Tally& tally, Visit visit) {
    const auto unnamed = tally.for_each_participant([&](std::span<const Ballot> ballots) {
      sum(ballots);
      visit(1.0);
    });
    for_each_single(unnamed, visit);
  }

  std::span<const int> models;
  std::vector<double> scores;       // By model, with the votes' weights.
  std::vector<double> information;  // By model, without them.

 private:
  const PooledScores& pooled_;
  VoteWeights weights_;
  std::vector<int> seen_;
};

}  // namespace hustings::rating
