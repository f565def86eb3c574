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

    <artifactId>authoring</artifactId>
    <packaging>pom</packaging>
    <description>Libraries that only authors need. The coach fetches a profile's when a command asks for them.</description>

    <profiles>
        <profile>
            <id>pit</id>
            <dependencies>
                <dependency>
                    <groupId>org.pitest</groupId>
                    <artifactId>pitest-command-line</artifactId>
                    <version>1.30.2</version>
                </dependency>
            </dependencies>
        </profile>
        <profile>
            <id>jqwik</id>
            <dependencies>
                <dependency>
                    <groupId>net.jqwik</groupId>
                    <artifactId>jqwik</artifactId>
                </dependency>
            </dependencies>
        </profile>
    </profiles>

    <build>
        <plugins>
            <plugin>
                <artifactId>maven-dependency-plugin</artifactId>
                <version>3.11.0</version>
                <configuration>
                    <includeScope>runtime</includeScope>
                </configuration>
            </plugin>
        </plugins>
    </build>
</project>
