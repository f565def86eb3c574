<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
         xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 https://maven.apache.org/xsd/maven-4.0.0.xsd">
    <modelVersion>4.0.0</modelVersion>
    <parent>
        <groupId>mininetty</groupId>
        <artifactId>workshop</artifactId>
        <version>1.0</version>
        <relativePath>../../pom.xml</relativePath>
    </parent>

    <artifactId>faults</artifactId>
    <description>Puts the reference under pressure, in a JVM of its own with 128 MiB of heap.</description>

    <dependencies>
        <dependency>
            <groupId>mininetty</groupId>
            <artifactId>reference-ch05-bootstrap</artifactId>
            <version>${project.version}</version>
            <scope>test</scope>
        </dependency>
        <dependency>
            <groupId>mininetty</groupId>
            <artifactId>kit</artifactId>
            <version>${project.version}</version>
            <scope>test</scope>
        </dependency>
    </dependencies>

    <properties>
        <keepGoing>true</keepGoing>
        <maven.compiler.useIncrementalCompilation>false</maven.compiler.useIncrementalCompilation>
        <!-- The load generator needs the full JIT, and no stalls at the first touch of a heap page. -->
        <argLine>-Xmx512m -Xms512m -XX:+AlwaysPreTouch</argLine>
    </properties>
</project>
