/* Containers' quotas, read from made-up control groups. */
#include "core/machine.h"
#include "support/scratch.h"

static void assert_quotas(uint64_t cpus, uint64_t memory) {
    assert_int_equal(cgroup_cpus("self", "fs"), cpus);
    assert_int_equal(cgroup_memory("self", "fs"), memory);
}

static void version_2_takes_the_tightest_ancestor(void **state) {
    (void)state;
    write_text("self", "0::/pods/a:b/job\n");
    write_text("fs/pods/a:b/job/cpu.max", "max 100000\n");
    write_text("fs/pods/a:b/job/memory.max", "max\n");
    assert_quotas(UINT64_MAX, UINT64_MAX);
    write_text("fs/pods/cpu.max", "400000 100000\n");
    write_text("fs/pods/a:b/memory.max", "8589934592\n");
    write_text("fs/pods/other/memory.max", "4096\n");
    assert_quotas(4, 8589934592);
    write_text("fs/pods/a:b/job/cpu.max", "75000 50000\n");
    write_text("fs/pods/a:b/job/memory.max", "17179869184\n");
    assert_quotas(2, 8589934592);
    write_text("fs/pods/memory.high", "max\n");
    write_text("fs/pods/a:b/job/memory.high", "1073741824\n");
    assert_quotas(2, 1073741824);
}

static void a_container_sees_its_own_group_at_the_root(void **state) {
    (void)state;
    write_text("fs/cpu.max", "10000 100000\n");
    write_text("fs/memory.max", "536870912\n");
    write_text("self", "0::/\n");
    assert_quotas(1, 536870912);
    write_text("self", "0::/as/the/host/names/it");
    assert_quotas(1, 536870912);
}

static void version_1_has_a_tree_for_each_controller(void **state) {
    (void)state;
    write_text("self", "7:cpuset:/decoy\n4:cpuacct,cpu:/batch/job\n3:memory:/big\n"
                       "1:name=systemd:/decoy\n0::/\n");
    write_text("fs/cpu/batch/job/cpu.cfs_quota_us", "-1\n");
    write_text("fs/cpu/batch/job/cpu.cfs_period_us", "100000\n");
    write_text("fs/cpu/decoy/cpu.cfs_quota_us", "100000\n");
    write_text("fs/cpu/decoy/cpu.cfs_period_us", "100000\n");
    write_text("fs/memory/decoy/memory.limit_in_bytes", "4096\n");
    assert_quotas(UINT64_MAX, UINT64_MAX);
    write_text("fs/cpu/batch/cpu.cfs_quota_us", "250000\n");
    write_text("fs/cpu/batch/cpu.cfs_period_us", "100000\n");
    write_text("fs/memory/memory.limit_in_bytes", "9223372036854771712\n");
    write_text("fs/memory/big/memory.limit_in_bytes", "1073741824\n");
    assert_quotas(3, 1073741824);
}

static void missing_and_broken_files_set_no_quota(void **state) {
    (void)state;
    assert_quotas(UINT64_MAX, UINT64_MAX);
    write_text("self", "\nnonsense\n0:\n0::/\n");
    write_text("fs/cpu.max", "100000 0\n");
    write_text("fs/memory.max", "");
    assert_quotas(UINT64_MAX, UINT64_MAX);
}

static void both_versions_limit_tasks(void **state) {
    (void)state;
    write_text("self", "0::/job\n");
    write_text("fs/job/pids.max", "max\n");
    assert_int_equal(cgroup_tasks("self", "fs"), UINT64_MAX);
    write_text("fs/pids.max", "64\n");
    assert_int_equal(cgroup_tasks("self", "fs"), 64);
    write_text("self", "3:pids:/job\n");
    write_text("fs/pids/job/pids.max", "5\n");
    assert_int_equal(cgroup_tasks("self", "fs"), 5);
}

static void defaults_fit_this_machine(void **state) {
    (void)state;
    assert_in_range(breadth_available_cpus(), 1, sysconf(_SC_NPROCESSORS_CONF));
    assert_in_range(breadth_default_threads(), 1, breadth_available_cpus());
    assert_in_range(breadth_default_memory(), 1 << 20,
                    sysconf(_SC_PHYS_PAGES) * sysconf(_SC_PAGESIZE) - 1);
}

static void stack_sizes_are_read_as_openmp_reads_them(void **state) {
    (void)state;
    assert_int_equal(stack_size_in("2000500B"), 2000500);
    assert_int_equal(stack_size_in("20000"), 20000 << 10);
    assert_int_equal(stack_size_in(" 10 m "), 10 << 20);
    assert_int_equal(stack_size_in("1G"), 1 << 30);
    assert_true(stack_size_in("99999999999999999G") > (uint64_t)1 << 62);
    assert_int_equal(stack_size_in("large"), 0);
    assert_int_equal(stack_size_in(""), 0);
}

static void no_thread_is_planned_whose_stack_cannot_be_had(void **state) {
    (void)state;
    setenv("OMP_STACKSIZE", "1000000G", 1);
    const unsigned cpus = machine_cpus();
    unsetenv("OMP_STACKSIZE");
    assert_int_equal(cpus, 1);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        scratch_test(version_2_takes_the_tightest_ancestor),
        scratch_test(a_container_sees_its_own_group_at_the_root),
        scratch_test(version_1_has_a_tree_for_each_controller),
        scratch_test(missing_and_broken_files_set_no_quota),
        scratch_test(both_versions_limit_tasks),
        cmocka_unit_test(stack_sizes_are_read_as_openmp_reads_them),
        cmocka_unit_test(no_thread_is_planned_whose_stack_cannot_be_had),
        cmocka_unit_test(defaults_fit_this_machine),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
