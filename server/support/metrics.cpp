#include "server/support/metrics.hpp"

#include <prometheus/counter.h>
#include <prometheus/gauge.h>
#include <prometheus/histogram.h>
#include <prometheus/registry.h>
#include <prometheus/text_serializer.h>

namespace hustings::metrics {
namespace {

prometheus::Registry& registry() {
  static prometheus::Registry all;
  return all;
}

}  // namespace

void count(Metric metric, const Labels& labels, double amount) {
  prometheus::BuildCounter().Name(metric.name).Help(metric.help).Register(registry()).Add(labels).Increment(amount);
}

void set(Metric metric, const Labels& labels, double value) {
  prometheus::BuildGauge().Name(metric.name).Help(metric.help).Register(registry()).Add(labels).Set(value);
}

void observe(Metric metric, const Labels& labels, double seconds) {
  const prometheus::Histogram::BucketBoundaries buckets{0.1, 0.25, 0.5, 1, 2.5, 5, 10, 30, 60, 120};
  auto& family = prometheus::BuildHistogram().Name(metric.name).Help(metric.help).Register(registry());
  family.Add(labels, buckets).Observe(seconds);
}

std::string exposition() { return prometheus::TextSerializer().Serialize(registry().Collect()); }

}  // namespace hustings::metrics
