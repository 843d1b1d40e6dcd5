class Main {
    private static void main(String[] args) {
        System.out.println(5);
    }
}
