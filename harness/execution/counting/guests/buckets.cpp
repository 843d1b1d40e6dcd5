// Writes the bucket counts that an unordered_map goes through as keys are added.
#include <cstdio>
#include <unordered_map>

int main() {
    std::FILE *file = std::fopen("counts.txt", "w");
    std::unordered_map<int, char> table;
    for (std::size_t buckets = table.bucket_count(); buckets < 1000000;) {
        table[table.size()] = 0;
        if (table.bucket_count() != buckets) std::fprintf(file, "%zu\n", buckets = table.bucket_count());
    }
    return std::fclose(file);
}
